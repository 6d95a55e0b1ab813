package aoe2

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/timeline"
)

// The limits of one history. A client gets the rest by asking again from the last t.
const (
	maxHistoryPoints = 10_000
	maxHistoryBytes  = 16 << 20
)

// tree returns the exact object, container or value at a path.
func (g *game) tree(ctx context.Context, rec timeline.Recording, q timeline.Query) (any, error) {
	state, err := seek.At(ctx, rec, g.limits, q.T)
	if err != nil {
		return nil, err
	}
	if state.Seq < 0 {
		return nil, timeline.Refuse(timeline.ErrNotFound, "The state at t=%v is unknown: no snapshot could be read by then.", q.T.Seconds())
	}
	path := patch.ParsePath(q.Path)
	item, steps := state.Find(path)
	if steps < len(path) {
		return nil, timeline.Refuse(timeline.ErrNotFound, "At t=%v there is no %q in %s.",
			q.T.Seconds(), path[steps], cmp.Or(path[:steps].String(), "the root"))
	}
	return json.RawMessage(item.AppendJSON(nil, q.Depth)), nil
}

type historyPoint struct {
	T      timeline.Time   `json:"t"`
	Packet int             `json:"packet"`
	Value  json.RawMessage `json:"value"`
}

type history struct {
	Path      string         `json:"path"`
	Points    []historyPoint `json:"points"`
	Truncated bool           `json:"truncated"`

	size int
}

// history returns one value as the span begins, and then at each change.
func (g *game) history(ctx context.Context, rec timeline.Recording, q timeline.Query) (any, error) {
	from, to := q.Span.Bounds()
	state, err := seek.At(ctx, rec, g.limits, from)
	if err != nil {
		return nil, err
	}
	path := patch.ParsePath(q.Path)
	for _, step := range path {
		if _, notKey := strconv.ParseInt(step, 10, 32); notKey != nil && !state.Schema.HasField(step) {
			return nil, timeline.Refuse(timeline.ErrNotFound, "No model has a field %q.", step)
		}
	}
	h := &history{Path: path.String(), Points: []historyPoint{}}
	if state.Seq >= 0 && from <= to {
		if err := h.addPoint(state, path, from); err != nil {
			return nil, err
		}
	}
	for err := range state.Play(ctx, to) {
		if err == nil {
			err = h.addPoint(state, path, state.T)
		}
		if err != nil {
			return nil, err
		}
		if h.Truncated {
			break
		}
	}
	return h, nil
}

func (h *history) addPoint(state *seek.State, path patch.Path, t timeline.Time) error {
	value := []byte("null")
	if item, steps := state.Find(path); steps == len(path) {
		if !item.IsValue() {
			return timeline.Refuse(timeline.ErrInvalid,
				"A history follows one value, and %q is an object or a container. Add a field, as in world.entities.7.hp.", h.Path)
		}
		value = item.AppendJSON(nil, 0)
	}
	if len(h.Points) > 0 && bytes.Equal(h.Points[len(h.Points)-1].Value, value) {
		return nil
	}
	if h.Truncated = len(h.Points) == maxHistoryPoints || h.size > maxHistoryBytes; !h.Truncated {
		h.Points, h.size = append(h.Points, historyPoint{t, state.Seq, value}), h.size+len(value)
	}
	return nil
}
