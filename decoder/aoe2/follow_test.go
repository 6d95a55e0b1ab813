package aoe2_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// withoutChanges is the recording as it reads when every frame must be played.
func (d decoded) withoutChanges() decoded {
	plain := *d.Recording
	plain.Attachments = slices.DeleteFunc(slices.Clone(plain.Attachments), func(a timeline.Attachment) bool { return a.Name == "changes" })
	d.Recording = &plain
	return d
}

func (d decoded) packetsOf(entity int32) []int {
	seqs, err := d.game.(interface {
		PacketsOf(context.Context, timeline.Recording, int32) ([]int, error)
	}).PacketsOf(d.t.Context(), d.Recording, entity)
	must(d.t, err)
	return seqs
}

// restlessGame has ten stretches. In each, a few of a hundred entities change, are replaced or go, and a name may hold
// the bytes of an instruction that enters one of them.
func restlessGame(t *testing.T, random *rand.Rand) decoded {
	var first []func(*patch.Writer)
	for id := range int32(100) {
		first = append(first, create(10+id, schema.CombatEntity, 83, 1))
	}
	frames, gone := []*cade.Frame{snapshot(0, first...)}, map[int32]bool{}
	for i := range uint32(220) {
		id := 10 + random.Int32N(6)
		edits := []func(*patch.Writer){func(w *patch.Writer) {
			w.PushKey(schema.WorldPlayers, 2)
			w.Assign(schema.PlayerName, strings.Repeat("x", 100_000))
			w.Pop()
		}}
		switch choice := random.IntN(40); {
		case gone[id] || choice == 0:
			edits, gone[id] = append(edits, create(id, schema.CombatEntity, 83, 1)), false
		case choice == 1:
			edits, gone[id] = append(edits, drop(id)), true
		case choice < 4:
			var lookalike patch.Writer
			set(id, schema.EntityHP, float32(-1))(&lookalike)
			edits = append(edits, func(w *patch.Writer) {
				w.PushKey(schema.WorldPlayers, 1)
				w.Assign(schema.PlayerName, string(lookalike))
				w.Pop()
			}, set(id, schema.EntityHP, float32(i)))
		case choice < 10:
			edits = append(edits, set(id, schema.EntityHP, float32(i)), attribute(1, schema.AttributesWood, float32(i)))
		case choice == 10:
			edits = append(edits, func(w *patch.Writer) { w.Assign(schema.WorldEnded, i%2 == 0) })
		default:
			edits = append(edits, set(id, schema.EntityX, float32(i)))
		}
		frames = append(frames, delta(100*(1+i/2), edits...)) // two frames share each time
	}
	return decode(t, varintFile(t, frames...))
}

func TestFollowingOneValueEqualsPlayingEveryFrame(t *testing.T) {
	longTest(t)
	random := rand.New(rand.NewPCG(2026, 12))
	for _, d := range []decoded{restlessGame(t, random), restlessGame(t, random), threeGames(t, random)} {
		plain := d.withoutChanges()
		if stretches := len(d.Attachments) - len(plain.Attachments); stretches < 3 {
			t.Fatalf("%d stretches are too few to prove anything", stretches)
		}
		ids := []int32{10, 11, 12, 13, 14, 15}
		if d.Simulated {
			moving := slices.Sorted(maps.Keys(d.entitiesAt(d.End)))
			ids = []int32{moving[len(moving)/3], moving[len(moving)/2]}
		}
		paths := []string{"world.players.1.attributes.wood", "world.game_ended", "world.unified_visible_map.1"}
		for _, id := range ids {
			paths = append(paths, fmt.Sprint("world.entities.", id, ".hp"), fmt.Sprint("world.entities.", id, ".world_x"))
			track := timeline.PacketFilter{Entity: timeline.Some(id)}
			same(t, fmt.Sprint("track of ", id), d.positions(track), plain.positions(track))
			same(t, fmt.Sprint("frames of ", id), d.packetsOf(id), plain.packetsOf(id))
		}
		for _, path := range paths {
			from := timeline.Time(random.Int64N(int64(d.End)))
			for _, span := range []timeline.Span{{}, {From: &from, To: new(from + d.End/3)}} {
				q := timeline.Query{Path: path, Span: span}
				same(t, path, d.viewJSON("history", q), plain.viewJSON("history", q))
			}
		}
	}
}

func TestTheFramesOfAnEntity(t *testing.T) {
	d := decode(t, varintFile(t, snapshot(0), delta(1, set(archerID, schema.EntityHP, float32(1))), delta(2, set(villagerID, schema.EntityX, float32(1))), delta(3, drop(villagerID))))
	same(t, "frames", [][]int{d.packetsOf(villagerID), d.packetsOf(99)}, [][]int{{0, 2, 3}, {}})
}
