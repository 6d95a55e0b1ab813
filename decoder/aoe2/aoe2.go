// Package aoe2 reads recordings of the state stream of Age of Empires II:
// Definitive Edition. Its layers are the packages under internal:
//
//	container → cade (protobuf) → patch (over a schema) → world, events → timeline
//
// Package seek rebuilds the exact state at any time from what was stored.
package aoe2

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"hindsight/decoder/aoe2/internal/container"
	"hindsight/decoder/aoe2/internal/explain"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/aoe2/internal/sim"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

type game struct {
	limits timeline.Limits
	schema *schema.Schema
}

// New returns the game. The schema is "2026" or "" for the current game, "2021",
// or the path of a schema file.
func New(limits timeline.Limits, schemaName string) (timeline.Game, error) {
	if models := schema.BuiltIn(cmp.Or(schemaName, schema.Default)); models != nil {
		return &game{limits, models}, nil
	}
	source, err := os.ReadFile(schemaName)
	if err != nil {
		return nil, fmt.Errorf("the schema must be 2026, 2021 or a schema file: %w", err)
	}
	models, err := schema.Load(source)
	if err != nil {
		return nil, fmt.Errorf("the schema file %s cannot be used: %w", schemaName, err)
	}
	return &game{limits, models}, nil
}

func (*game) Traits() timeline.Traits {
	return timeline.Traits{
		ID:         "aoe2",
		Name:       "Age of Empires II: Definitive Edition",
		Revision:   4,
		Extensions: []string{".frames.gz", ".frames", ".vrec", ".bin", ".pb", ".gz", ".xz"},
	}
}

func (*game) Recognise(head []byte) (bool, error) { return container.Recognise(head) }

func (g *game) Explainer(_ context.Context, rec timeline.Recording) (timeline.Explainer, error) {
	return func(ctx context.Context, p timeline.Packet, thorough bool) (timeline.Explanation, error) {
		if !thorough {
			return explain.Plain(p), nil
		}
		before, err := seek.Before(ctx, rec, g.limits, p)
		if err != nil {
			return timeline.Explanation{}, err
		}
		return explain.Thorough(p, before), nil
	}, nil
}

func (g *game) Views() map[string]timeline.View {
	views := world.Views()
	views[gapsName], views["tree"], views["history"] = world.ListView(gapsName), streamed(g.tree), streamed(g.history)
	return views
}

func streamed(write func(context.Context, timeline.Recording, timeline.Query, io.Writer) error) timeline.View {
	return func(ctx context.Context, rec timeline.Recording, q timeline.Query) (any, error) {
		return timeline.Streamed(func(w io.Writer) error { return write(ctx, rec, q, w) }), nil
	}
}

func (*game) WriteDemo(w io.Writer) error {
	deflated := gzip.NewWriter(w)
	return errors.Join(sim.Write(deflated, sim.Demo()), deflated.Close())
}
