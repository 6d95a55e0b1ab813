package store

import (
	"context"

	"hindsight/decoder/timeline"
)

// Playhead is a timeline.Cursor that loads the next chunk when it needs it.
type Playhead struct {
	*timeline.Cursor
	recording *Recording
	chunk     frameChunk
	last      bool
}

type frameChunk struct {
	timeline.Chunk
	n int
}

// Seek returns the state at t, which lies within the recording.
func (r *Recording) Seek(ctx context.Context, t timeline.Time) (*Playhead, error) {
	chunk, found, err := r.frameChunk(ctx, `from_t <= ? ORDER BY from_t DESC, n DESC`, t)
	if err == nil && !found {
		chunk, found, err = r.frameChunk(ctx, `n = 1`)
	}
	if err != nil {
		return nil, err
	}
	if !found {
		// A recording with no frames has an empty map.
		return &Playhead{Cursor: &timeline.Cursor{}, last: true}, nil
	}
	p := &Playhead{recording: r, chunk: chunk}
	if p.Cursor, err = timeline.NewCursor(chunk.Chunk); err != nil {
		return nil, err
	}
	return p, p.MoveTo(ctx, t)
}

// MoveTo applies all frames up to and including t.
func (p *Playhead) MoveTo(ctx context.Context, t timeline.Time) error {
	for {
		if err := p.Advance(t); err != nil || !p.Spent() || p.last {
			return err
		}
		next, found, err := p.recording.frameChunk(ctx, `(from_t, n) > (?, ?) ORDER BY from_t, n`, p.chunk.Start, p.chunk.n)
		if p.last = !found; err != nil || !found {
			return err
		}
		p.chunk = next
		if err := p.Continue(next.Chunk); err != nil {
			return err
		}
	}
}

func (r *Recording) frameChunk(ctx context.Context, condition string, args ...any) (chunk frameChunk, found bool, err error) {
	chunks, err := collectCurrent(ctx, r, func(c *frameChunk) []any { return []any{&c.n, &c.Start, &c.End, &c.Data} },
		`SELECT n, from_t, to_t, data FROM frame_chunks WHERE decoding = ? AND `+condition+` LIMIT 1`, append([]any{r.decoding}, args...)...)
	if err != nil || len(chunks) == 0 {
		return chunk, false, err
	}
	chunk = chunks[0]
	chunk.Data, err = decompress(chunk.Data, nil)
	return chunk, true, err
}
