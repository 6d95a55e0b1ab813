// Package atlas lays the battles of one map over one another: as heatmaps, and
// as the relief that stands in for the map's picture.
package atlas

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"hindsight/decoder/timeline"
)

// Footprints are where each entity stood at each second that it was alive and
// in sight. They are kept beside a decoding because they are a fiftieth of its
// size, and hundreds of battles are read at once.
//
// The attachment is varints: for each entity its id and a count, then for each
// footprint the steps of its four numbers from the one before.
const (
	attachmentName = "atlas/footprints"
	// mostSamples is far above any battle, and bounds the work on an odd file.
	mostSamples = 1 << 20
	perMetre    = 10
	noHeight    = math.MinInt32
)

type footprint struct{ second, x, y, z int32 }

func (f footprint) place() timeline.Point {
	return timeline.Point{X: float64(f.x) / perMetre, Y: float64(f.y) / perMetre}
}

// Tracker is a timeline.Sink that takes footprints from the frames passing through.
type Tracker struct {
	timeline.Sink
	next    timeline.Time
	samples int
	tracks  map[int32][]footprint
}

// NewTracker passes all on to out.
func NewTracker(out timeline.Sink) *Tracker {
	return &Tracker{Sink: out, tracks: map[int32][]footprint{}}
}

// Frames implements timeline.Sink.
func (t *Tracker) Frames(chunk timeline.Chunk) error {
	cursor, err := timeline.NewCursor(chunk)
	t.next = max(t.next, (chunk.Start+timeline.Second-1)/timeline.Second*timeline.Second)
	for ; err == nil && t.next <= chunk.End && t.samples < mostSamples; t.next += timeline.Second {
		err = cursor.Advance(t.next)
		for entity := range cursor.Entities() {
			t.sample(entity)
		}
	}
	return errors.Join(err, t.Sink.Frames(chunk))
}

func (t *Tracker) sample(e *timeline.Entity) {
	t.samples++
	place := e.Place()
	if place == nil || !e.Is(timeline.Alive) || !e.Is(timeline.Visible) {
		return
	}
	scaled := func(metres float64) int32 { return int32(math.Round(metres * perMetre)) }
	f := footprint{int32(t.next / timeline.Second), scaled(place.X), scaled(place.Y), noHeight}
	if z, known := e.Get(timeline.Z); known && !e.Is(timeline.Far) {
		f.z = scaled(z)
	}
	t.tracks[e.ID] = append(t.tracks[e.ID], f)
}

// Close attaches the footprints.
func (t *Tracker) Close() error {
	var data []byte
	put := func(numbers ...int32) {
		for _, number := range numbers {
			data = binary.AppendVarint(data, int64(number))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(t.tracks)) {
		put(id, int32(len(t.tracks[id])))
		var last footprint
		for _, f := range t.tracks[id] {
			put(f.second-last.second, f.x-last.x, f.y-last.y, f.z-last.z)
			last = f
		}
	}
	return t.Attach(timeline.Attachment{Name: attachmentName, Data: data})
}

// readTracks shows visit each entity's footprints, which it must not keep.
func readTracks(ctx context.Context, recording timeline.Recording, visit func(entity int32, track []footprint)) error {
	attachment, err := recording.Attachment(ctx, attachmentName, 0)
	data := attachment.Data
	next := func() int32 {
		number, n := binary.Varint(data)
		if n <= 0 {
			data, err = nil, errors.New("the stored footprints are damaged")
			return 0
		}
		data = data[n:]
		return int32(number)
	}
	var track []footprint
	for len(data) > 0 {
		id, count := next(), next()
		track = track[:0]
		for f := (footprint{}); count > 0 && err == nil; count-- {
			f = footprint{f.second + next(), f.x + next(), f.y + next(), f.z + next()}
			track = append(track, f)
		}
		visit(id, track)
	}
	return err
}
