// Package merge joins the replays of one battle into one source, on the clock of one of them.
// docs/merging.md states the rules.
package merge

import (
	"context"
	"iter"
	"slices"
	"sort"
	"strconv"
	"sync/atomic"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/source"
	"hindsight/store"
)

// Battle is the merged replays, held in memory. It is a source.Source whose packets are those of the first replay.
type Battle struct {
	timeline.Recording
	Summary timeline.Summary
	Report  Report
	// content is nil once the cache has dropped the battle, so that open streams do not keep it in memory.
	content atomic.Pointer[content]
}

// Report says which files were merged, and why others were not.
type Report struct {
	Files   []File    `json:"files"`
	LeftOut []LeftOut `json:"left_out"`
	// ResultsFrom is the file that gave the official results, if the first has none.
	ResultsFrom string `json:"results_from,omitempty"`
}

// File is a merged replay. Its times are on the battle's clock.
type File struct {
	Replay   string        `json:"replay"`
	Recorder *int32        `json:"recorder"`
	Start    timeline.Time `json:"start"`
	End      timeline.Time `json:"end"`
	// Offset is what was added to the file's own times. Shared is the number of moments that gave it.
	Offset timeline.Time `json:"offset"`
	Shared int           `json:"shared"`
}

// LeftOut is a replay that was not merged.
type LeftOut struct {
	Replay string `json:"replay"`
	Reason string `json:"reason"`
}

// content is the timeline.Sink that a merge writes to. It gets no packets or commands.
type content struct {
	timeline.Sink
	events      []timeline.Event
	chunks      []timeline.Chunk
	attachments map[string][]byte
	// reporters has, for each tank, the times from which its place comes from another file.
	reporters map[int32][]reporter
	size      int
}

type reporter struct {
	from   timeline.Time
	replay string
}

func (c *content) grow(size int) error {
	if c.size += size; c.size > maxSize {
		return timeline.Refuse(timeline.ErrTooLarge, "Merged, these replays take over %d MiB, far more than a battle needs.", maxSize>>20)
	}
	return nil
}

func (c *content) Frames(chunk timeline.Chunk) error {
	chunk.Data = slices.Clone(chunk.Data)
	c.chunks = append(c.chunks, chunk)
	return c.grow(len(chunk.Data))
}

func (c *content) Attach(a timeline.Attachment) error {
	c.attachments[a.Name] = a.Data
	return c.grow(len(a.Data))
}

var errDropped = timeline.Refuse(store.ErrNoDecoding, "The replays of this battle are being merged again. Ask again.")

func (b *Battle) load() (*content, error) {
	if c := b.content.Load(); c != nil {
		return c, nil
	}
	return nil, errDropped
}

// Span implements source.Source.
func (b *Battle) Span() (start, end timeline.Time) { return b.Summary.Start, b.Summary.End }

// Attachment returns a merged one, such as the shots, or else the first replay's.
func (b *Battle) Attachment(ctx context.Context, name string, t timeline.Time) (timeline.Attachment, error) {
	c, err := b.load()
	if err != nil {
		return timeline.Attachment{}, err
	}
	if data, merged := c.attachments[name]; merged {
		return timeline.Attachment{Name: name, Data: data}, nil
	}
	return b.Recording.Attachment(ctx, name, t)
}

// Events implements source.Source. A cursor is an index into all the events.
func (b *Battle) Events(_ context.Context, filter store.EventFilter, page store.Page) (events []timeline.Event, next string, err error) {
	c, err := b.load()
	if err != nil {
		return nil, "", err
	}
	first := 0
	if page.Cursor != "" {
		if first, err = strconv.Atoi(page.Cursor); err != nil || first < 0 {
			return nil, "", timeline.Refuse(timeline.ErrInvalid, "cursor is not one that this list gave out. Pass next_cursor as it came.")
		}
	}
	for i := first; i < len(c.events); i++ {
		if !picks(filter, &c.events[i]) {
			continue
		}
		if len(events) == page.Limit {
			return events, strconv.Itoa(i), nil
		}
		events = append(events, c.events[i])
	}
	return events, "", nil
}

func picks(f store.EventFilter, e *timeline.Event) bool {
	is := func(wanted timeline.Option, id *int32) bool {
		return !wanted.Known || id != nil && wanted == timeline.Some(*id)
	}
	return f.Span.Contains(e.T) && (len(f.Kinds) == 0 || slices.Contains(f.Kinds, e.Kind)) &&
		is(f.Actor, e.Actor) && is(f.Target, e.Target) && (is(f.Entity, e.Actor) || is(f.Entity, e.Target))
}

// AllEvents implements source.Source.
func (b *Battle) AllEvents(ctx context.Context, filter store.EventFilter) iter.Seq2[timeline.Event, error] {
	return func(yield func(timeline.Event, error) bool) {
		events, _, err := b.Events(ctx, filter, store.Page{Limit: -1})
		if err != nil {
			yield(timeline.Event{}, err)
		}
		for _, e := range events {
			if !yield(e, nil) {
				return
			}
		}
	}
}

// Seek implements source.Source.
func (b *Battle) Seek(ctx context.Context, t timeline.Time) (source.Playhead, error) {
	c, err := b.load()
	if err != nil {
		return nil, err
	}
	p := &playhead{battle: b, chunk: max(0, sort.Search(len(c.chunks), func(i int) bool { return c.chunks[i].Start > t })-1)}
	if p.Cursor, err = timeline.NewCursor(c.chunks[p.chunk]); err != nil {
		return nil, err
	}
	return p, p.MoveTo(ctx, t)
}

type playhead struct {
	*timeline.Cursor
	battle *Battle
	chunk  int
}

func (p *playhead) MoveTo(_ context.Context, t timeline.Time) error {
	c, err := p.battle.load()
	for err == nil {
		if err = p.Advance(t); err != nil || !p.Spent() || p.chunk == len(c.chunks)-1 {
			break
		}
		p.chunk++
		err = p.Continue(c.chunks[p.chunk])
	}
	return err
}

// Positions yields each new place of the filter's Entity, from the best file at that moment.
func (b *Battle) Positions(ctx context.Context, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
	return func(yield func(timeline.Position, error) bool) {
		if err := b.visitPositions(ctx, filter, func(p timeline.Position) bool { return yield(p, nil) }); err != nil {
			yield(timeline.Position{}, err)
		}
	}
}

func (b *Battle) visitPositions(ctx context.Context, filter timeline.PacketFilter, visit func(timeline.Position) bool) error {
	c, err := b.load()
	if err != nil {
		return err
	}
	from, to := filter.Span.Bounds()
	from, to = max(from, b.Summary.Start), min(to, b.Summary.End)
	head, err := b.Seek(ctx, from)
	last := from - 1
	for t := from; err == nil && t < to+step; t += step {
		err = head.MoveTo(ctx, min(t, to))
		for e := range head.Entities() {
			movedAt, moved := e.Get(timeline.MovedAt)
			if filter.Entity != timeline.Some(e.ID) || !moved || timeline.Seconds(movedAt) <= last {
				continue
			}
			last = timeline.Seconds(movedAt)
			p := timeline.Position{Entity: e.ID, T: last, X: e.Place().X, Y: e.Place().Y, Far: e.Is(timeline.Far)}
			if z, known := e.Get(timeline.Z); known {
				p.Z = &z
			}
			reporters := c.reporters[e.ID]
			p.Replay = reporters[sort.Search(len(reporters), func(i int) bool { return reporters[i].from > last })-1].replay
			if !visit(p) {
				return nil
			}
		}
	}
	return err
}
