// Package aoe2 reads recordings of the state stream of Age of Empires II:
// Definitive Edition. Its layers are the packages under internal:
//
//	container → cade (protobuf) → patch (over a schema) → world, events → timeline
//
// Package seek rebuilds the exact state at any time from what was stored.
package aoe2

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/semaphore"

	"hindsight/decoder/aoe2/internal/container"
	"hindsight/decoder/aoe2/internal/explain"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/aoe2/internal/sim"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

type game struct {
	limits       timeline.Limits
	schema       *schema.Schema
	schemaSource []byte // of the schema, as schema.Load takes it
	// stateSlots bounds how many queries hold a game's state in memory at once.
	stateSlots *semaphore.Weighted
}

// New returns the game. The schema is "2026" or "" for the current game, "2021",
// or the path of a schema file.
func New(limits timeline.Limits, schemaName string) (timeline.Game, error) {
	g := &game{limits: limits, schemaSource: []byte(schemaName), stateSlots: semaphore.NewWeighted(int64(2 * runtime.GOMAXPROCS(0)))}
	var err error
	if schemaName == "" {
		g.schemaSource = []byte(schema.Default)
	} else if !schema.IsBuiltIn(schemaName) {
		if g.schemaSource, err = os.ReadFile(schemaName); err != nil {
			return nil, fmt.Errorf("the schema must be 2026, 2021 or a schema file: %w", err)
		}
	}
	if g.schema, err = schema.Load(g.schemaSource); err != nil {
		return nil, fmt.Errorf("the schema file %s cannot be used: %w", schemaName, err)
	}
	return g, nil
}

func (*game) Traits() timeline.Traits {
	return timeline.Traits{
		ID:         "aoe2",
		Name:       "Age of Empires II: Definitive Edition",
		Revision:   1,
		Extensions: []string{".frames.gz", ".frames", ".vrec", ".bin", ".pb", ".gz", ".xz"},
	}
}

func (*game) Recognise(head []byte) (bool, error) { return container.Recognise(head) }

func (g *game) Explainer(_ context.Context, rec timeline.Recording) (timeline.Explainer, error) {
	return func(ctx context.Context, p timeline.Packet, thorough bool) (timeline.Explanation, error) {
		if !thorough {
			return explain.Plain(p), nil
		}
		if err := g.stateSlots.Acquire(ctx, 1); err != nil {
			return timeline.Explanation{}, err
		}
		defer g.stateSlots.Release(1)
		before, err := seek.Before(ctx, rec, g.limits, p)
		if err != nil {
			return timeline.Explanation{}, err
		}
		return explain.Thorough(p, before), nil
	}, nil
}

func (g *game) Views() map[string]timeline.View {
	views := world.Views()
	views["tree"], views["history"] = g.withStateSlot(g.tree), g.withStateSlot(g.history)
	return views
}

// withStateSlot makes a view wait until one of the stateSlots is free.
func (g *game) withStateSlot(view timeline.View) timeline.View {
	return func(ctx context.Context, rec timeline.Recording, q timeline.Query) (any, error) {
		if err := g.stateSlots.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer g.stateSlots.Release(1)
		return view(ctx, rec, q)
	}
}

func (*game) WriteDemo(w io.Writer) error {
	deflated := gzip.NewWriter(w)
	return errors.Join(sim.Write(deflated, sim.Demo()), deflated.Close())
}
