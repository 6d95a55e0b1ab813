package aoe2

import (
	"context"
	"iter"
	"maps"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// Positions yields an entity's position whenever it appears or moves. Scenery has
// its own view, and is included only when asked for by id.
func (g *game) Positions(ctx context.Context, rec timeline.Recording, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
	return func(yield func(timeline.Position, error) bool) {
		from, to := filter.Span.Bounds()
		state, err := seek.At(ctx, rec, g.limits, from-1)
		if err != nil {
			yield(timeline.Position{}, err)
			return
		}
		state.Watch(schema.World, schema.WorldEntities)
		t := positionTracker{state: state, only: filter.Entity, last: map[int32][3]float64{}}
		for id := range t.candidates() {
			t.moved(id) // remembers the positions from before the span, without yielding them
		}
		for err := range state.Play(ctx, to) {
			if err != nil {
				yield(timeline.Position{}, err)
				return
			}
			for id := range t.candidates() {
				if position, moved := t.moved(id); moved && !yield(position, nil) {
					return
				}
			}
		}
	}
}

type positionTracker struct {
	state *seek.State
	only  timeline.Option
	world *patch.Node
	last  map[int32][3]float64
}

// candidates yields the entities that the last frame may have moved.
func (t *positionTracker) candidates() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		touches, complete := t.state.Touches()
		complete = complete && t.world == world.Of(t.state.Machine)
		t.world = world.Of(t.state.Machine)
		if t.only.Known {
			if id := int32(t.only.Value); int64(id) == t.only.Value {
				yield(id)
			}
			return
		}
		for _, touch := range touches {
			if complete = complete && !touch.Whole; complete && !yield(touch.Key) {
				return
			}
		}
		if complete {
			return
		}
		entities := t.world.Get(schema.WorldEntities)
		maps.DeleteFunc(t.last, func(id int32, _ [3]float64) bool { return entities.At(id) == nil })
		t.last = maps.Collect(maps.All(t.last)) // a copy frees the memory of deleted keys
		for id := range entities.All() {
			if !yield(id) {
				return
			}
		}
	}
}

func (t *positionTracker) moved(id int32) (timeline.Position, bool) {
	entity := t.world.Get(schema.WorldEntities).At(id)
	info, z := world.InfoOf(entity), entity.Number(schema.EntityZ)
	sum := info.X + info.Y + z
	if info.Class == world.Absent || (info.Class == world.Scenery && !t.only.Known) || !world.Finite(sum) {
		delete(t.last, id)
		return timeline.Position{}, false
	}
	place := [3]float64{info.X, info.Y, z}
	if last, known := t.last[id]; known && last == place {
		return timeline.Position{}, false
	}
	t.last[id] = place
	return timeline.Position{Entity: id, T: t.state.T, X: info.X, Y: info.Y, Z: new(z)}, true
}
