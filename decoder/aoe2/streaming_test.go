package aoe2_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/sim"
	"hindsight/decoder/timeline"
)

// budgeted is a recording that notes what is reserved, and refuses more than its limit.
type budgeted struct {
	timeline.Recording
	limit, reserved int64
}

var errPastBudget = errors.New("past the budget")

func (b *budgeted) Reserve(_ context.Context, size int64) error {
	if b.reserved = max(b.reserved, size); size > b.limit {
		return errPastBudget
	}
	return nil
}

// pieces keeps what is written, and the size of the largest write.
type pieces struct {
	bytes.Buffer
	largest int
}

func (p *pieces) Write(data []byte) (int, error) {
	p.largest = max(p.largest, len(data))
	return p.Buffer.Write(data)
}

func TestLargeViewsAreStreamedUnderABudget(t *testing.T) {
	var file bytes.Buffer
	must(t, sim.Write(&file, sim.Config{Seed: 1, Players: 2, MapSize: 48, Frames: 40, StepMillis: 50, Stride: 1, Villagers: 5, Population: 20, UnusedTypes: 1500}))
	d := decode(t, file.Bytes())
	isCheckpoint := func(a timeline.Attachment) bool {
		return strings.HasPrefix(a.Name, "checkpoint") || a.Name == "changes"
	}
	first := slices.IndexFunc(d.Attachments, isCheckpoint)
	if first < 0 || d.Attachments[first].Seq != 0 {
		t.Fatal("the snapshot is too small to get a checkpoint")
	}
	checkpointSize := int64(len(d.Attachments[first].Data) + len(d.Attachments[first+1].Data)) // its base, and the rest
	views := d.game.Views()
	queries := map[string]timeline.Query{"tree": {T: d.End}, "history": {Path: "world.time"}}

	answers := map[string]string{}
	for name, q := range queries {
		var out pieces
		rec := &budgeted{Recording: d.Recording, limit: 3 * checkpointSize}
		must(t, writeView(t.Context(), views[name], rec, q, &out))
		if answers[name] = out.String(); out.largest > min(64<<10, out.Len()/10) || rec.reserved < checkpointSize {
			t.Errorf("%s wrote %d of %d bytes at once, and reserved %d", name, out.largest, out.Len(), rec.reserved)
		}
		if err := writeView(t.Context(), views[name], &budgeted{Recording: d.Recording}, q, io.Discard); !errors.Is(err, errPastBudget) {
			t.Errorf("%s with no memory gave %v", name, err)
		}
	}
	d.Attachments = slices.DeleteFunc(d.Attachments, isCheckpoint)
	for name, q := range queries {
		if d.viewJSON(name, q) != answers[name] {
			t.Errorf("%s from a checkpoint differs from %s from the snapshot", name, name)
		}
	}
}
