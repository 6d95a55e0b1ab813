package aoe2

import (
	"context"
	"iter"
	"maps"
	"math"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/replay"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// Positions yields an entity's place whenever it appears or moves. Scenery has
// its own view, and is given only when asked for by id.
func (g *game) Positions(ctx context.Context, rec timeline.Recording, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
	return func(yield func(timeline.Position, error) bool) {
		from, to := filter.Span.Bounds()
		state, err := replay.At(ctx, rec, g.limits, from-1)
		if err != nil {
			yield(timeline.Position{}, err)
			return
		}
		state.Watch(schema.World, schema.WorldEntities)
		t := tracker{state: state, only: filter.Entity, last: map[int32][3]float64{}}
		for id := range t.candidates() {
			t.moved(id) // what was there before the span is not news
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

type tracker struct {
	state *replay.Replay
	only  timeline.Option
	world *patch.Node
	last  map[int32][3]float64
}

// candidates yields the entities that the last frame may have moved.
func (t *tracker) candidates() iter.Seq[int32] {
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
		t.last = maps.Collect(maps.All(t.last)) // sheds the room of what has gone
		for id := range entities.All() {
			if !yield(id) {
				return
			}
		}
	}
}

func (t *tracker) moved(id int32) (timeline.Position, bool) {
	entity := t.world.Get(schema.WorldEntities).At(id)
	body, z := world.BodyOf(entity), entity.Number(schema.EntityZ)
	sum := body.X + body.Y + z
	if body.Class == world.Absent || (body.Class == world.Scenery && !t.only.Known) || math.IsNaN(sum) || math.IsInf(sum, 0) {
		delete(t.last, id)
		return timeline.Position{}, false
	}
	place := [3]float64{body.X, body.Y, z}
	if last, known := t.last[id]; known && last == place {
		return timeline.Position{}, false
	}
	t.last[id] = place
	return timeline.Position{Entity: id, T: t.state.T, X: body.X, Y: body.Y, Z: new(z)}, true
}
