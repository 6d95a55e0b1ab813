package tilelog_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hindsight/decoder/aoe2/internal/tilelog"
	"hindsight/decoder/internal/memory"
	"hindsight/decoder/timeline"
)

func TestEveryTimeReadsAsItWasWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	rec := &memory.Recording{}
	w := tilelog.NewWriter(rec, "map")
	var tiles []uint32
	var history [][]uint32
	for now := range timeline.Time(300) {
		if now%150 == 0 {
			tiles = make([]uint32, 4*(3+now))
			w.SetSize(now, 4, int32(3+now))
			if err := w.SetAll(now, len(tiles), func(i int32) uint32 { return tiles[i] }); err != nil {
				t.Fatal(err)
			}
		}
		for range random.IntN(200) {
			i := random.IntN(len(tiles))
			tiles[i] = random.Uint32()
			w.SetTile(now, int32(i), tiles[i])
		}
		if err := w.Commit(now); err != nil {
			t.Fatal(err)
		}
		history = append(history, slices.Clone(tiles))
	}
	if err := w.Close(); err != nil || len(rec.Attachments) < 4 {
		t.Fatalf("%d attachments, %v", len(rec.Attachments), err)
	}
	for at, want := range history {
		if got, err := tilelog.Read(t.Context(), rec, "map", timeline.Time(at)); err != nil || got.Width != 4 || !slices.Equal(got.Tiles, want) {
			t.Fatalf("at %d: got %v, %v", at, got, err)
		}
	}
}
