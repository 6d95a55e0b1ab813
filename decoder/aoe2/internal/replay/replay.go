package replay

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// Replay is the state after one frame, and can move on from there.
type Replay struct {
	*patch.Machine
	Schema *schema.Schema
	// Seq and T are those of the last frame applied. Seq is -1 before the first.
	Seq int
	T   timeline.Time

	rec timeline.Recording
}

// start returns the empty state that precedes a recording.
func start(ctx context.Context, rec timeline.Recording, limits timeline.Limits) (*Replay, error) {
	source, err := rec.Attachment(ctx, schemaName, 0)
	if err != nil {
		return nil, fmt.Errorf("read the recording's schema: %w", err)
	}
	s, err := schema.Load(source.Data)
	if err != nil {
		return nil, fmt.Errorf("read the recording's schema: %w", err)
	}
	return &Replay{Machine: patch.NewMachine(s, limits), Schema: s, Seq: -1, rec: rec}, nil
}

// At returns the state after the last frame at or before t.
func At(ctx context.Context, rec timeline.Recording, limits timeline.Limits, t timeline.Time) (*Replay, error) {
	r, err := start(ctx, rec, limits)
	if err != nil {
		return nil, err
	}
	checkpoint, err := rec.Attachment(ctx, checkpointName, t)
	if err == nil && checkpoint.T <= t {
		r.Seq, r.T = checkpoint.Seq, checkpoint.T
		err = r.Restore(checkpoint.Data)
	}
	if err != nil && !errors.Is(err, timeline.ErrNotFound) {
		return nil, fmt.Errorf("restore a checkpoint: %w", err)
	}
	for err := range r.Play(ctx, t) {
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Before returns the state that a frame was applied to, or would have been. It
// returns nil for a delta that came while the state was unknown.
func Before(ctx context.Context, rec timeline.Recording, limits timeline.Limits, frame timeline.Packet) (*Replay, error) {
	r, err := At(ctx, rec, limits, frame.T-1)
	if err != nil {
		return nil, err
	}
	for p, err := range r.following(ctx, frame.T) {
		if err == nil && p.Seq >= frame.Seq {
			break
		}
		if err == nil {
			err = r.apply(p)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case r.Seq >= 0 && r.Seq == frame.Seq-1:
	case frame.Type == Snapshot.Type:
		r.Reset()
	default:
		return nil, nil
	}
	return r, nil
}

// Play applies the frames up to and including until, and yields after each.
func (r *Replay) Play(ctx context.Context, until timeline.Time) iter.Seq[error] {
	return func(yield func(error) bool) {
		for p, err := range r.following(ctx, until) {
			if err == nil {
				err = ctx.Err()
			}
			if err == nil {
				err = r.apply(p)
			}
			if !yield(err) || err != nil {
				return
			}
		}
	}
}

func (r *Replay) following(ctx context.Context, until timeline.Time) iter.Seq2[timeline.Packet, error] {
	return r.rec.Packets(ctx, timeline.PacketFilter{
		Names:   []string{Delta.Name, Snapshot.Name},
		Span:    timeline.Span{To: &until},
		FromSeq: r.Seq + 1,
	})
}

func (r *Replay) apply(frame timeline.Packet) error {
	if frame.Seq != r.Seq+1 {
		r.Reset() // frames were lost, and the decoder began afresh with this one
	}
	outline, err := cade.OutlineOf(frame.Payload)
	if err == nil {
		err = r.Apply(outline.Patch.Data)
	}
	if err != nil {
		return fmt.Errorf("apply frame %d again: %w", frame.Seq, err)
	}
	r.Seq, r.T = frame.Seq, frame.T
	return nil
}
