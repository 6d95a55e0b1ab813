package seek

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
)

// State is the game's state after one frame. Play advances it.
type State struct {
	*patch.Machine
	// Seq and T are those of the last frame applied. Seq is -1 before the first.
	Seq int
	T   timeline.Time

	rec    timeline.Recording
	suffix string
	// base is that of the last checkpoint restored.
	base timeline.Attachment
	// opening is the checkpoint after frame 0, while that frame is yet to be played.
	// Restoring it takes half the memory that applying the snapshot would.
	opening *timeline.Attachment
	memory  memory
}

// At returns the state after the last frame at or before t.
func At(ctx context.Context, rec timeline.Recording, limits timeline.Limits, t timeline.Time) (*State, error) {
	if err := reserve(ctx, rec, 0); err != nil {
		return nil, err
	}
	source, err := rec.Attachment(ctx, schemaName, 0)
	if err != nil {
		return nil, fmt.Errorf("read the recording's schema: %w", err)
	}
	models, err := schema.Load(source.Data)
	if err != nil {
		return nil, fmt.Errorf("read the recording's schema: %w", err)
	}
	s := &State{Machine: patch.NewMachine(models, limits), Seq: -1, rec: rec, suffix: suffixOf(source)}
	checkpoint, err := rec.Attachment(ctx, checkpointName+s.suffix, t)
	if err == nil && checkpoint.T <= t {
		err = s.restore(ctx, checkpoint)
	} else if err == nil && checkpoint.Seq == 0 {
		s.opening = &checkpoint
	}
	if err != nil && !errors.Is(err, refusal.NotFound) {
		return nil, fmt.Errorf("restore a checkpoint: %w", err)
	}
	return s, s.play(ctx, t, anySeq, carryOn)
}

func (s *State) restore(ctx context.Context, checkpoint timeline.Attachment) error {
	s.Seq, s.T, s.opening = checkpoint.Seq, checkpoint.T, nil
	if rest, hasBase := bytes.CutPrefix(checkpoint.Data, []byte(baseMark)); hasBase {
		baseT, length := binary.Uvarint(rest)
		checkpoint.Data = rest[max(0, length):]
		if s.base.Data == nil || s.base.T != timeline.Time(baseT) {
			var err error
			s.base, err = s.rec.Attachment(ctx, baseName+s.suffix, timeline.Time(baseT))
			if err != nil {
				return err
			}
		}
	}
	s.memory.checkpoint = int64(len(checkpoint.Data) + len(s.base.Data))
	if err := s.Restore(checkpoint.Data, s.base.Data); err != nil {
		return err
	}
	return s.reserveFor(ctx, timeline.Packet{})
}

// Before returns the state that a frame was applied to, or would have been. It
// returns nil for a delta that came while the state was unknown.
func Before(ctx context.Context, rec timeline.Recording, limits timeline.Limits, frame timeline.Packet) (*State, error) {
	s, err := At(ctx, rec, limits, frame.T-1)
	if err != nil {
		return nil, err
	}
	if err := s.play(ctx, frame.T, frame.Seq-1, carryOn); err != nil {
		return nil, err
	}
	switch {
	case s.Seq >= 0 && s.Seq == frame.Seq-1:
	case frame.Type == Snapshot.Type:
		s.Reset()
	default:
		return nil, nil
	}
	return s, s.reserveFor(ctx, frame)
}

// Play applies the frames up to and including until. It calls after for each, and stops at its error.
func (s *State) Play(ctx context.Context, until timeline.Time, after func() error) error {
	return s.play(ctx, until, anySeq, after)
}

const anySeq = math.MaxInt

func carryOn() error { return nil }

// play is Play that also stops after the frame lastSeq.
func (s *State) play(ctx context.Context, until timeline.Time, lastSeq int, after func() error) error {
	if s.opening != nil && s.opening.T <= until && s.opening.Seq <= lastSeq {
		if err := s.restore(ctx, *s.opening); err != nil {
			return err
		}
		if err := after(); err != nil {
			return err
		}
	}
	wasApplied := func(kind timeline.PacketKind, _ timeline.Option) bool { return kind == Delta || kind == Snapshot }
	applied := timeline.PacketFilter{Where: wasApplied, Span: timeline.Span{To: &until}, FromSeq: s.Seq + 1}
	for frame, err := range s.rec.Packets(ctx, applied) {
		if err := cmp.Or(err, ctx.Err()); err != nil || frame.Seq > lastSeq {
			return err
		}
		if err := s.apply(ctx, frame); err != nil {
			return err
		}
		if err := after(); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) apply(ctx context.Context, frame timeline.Packet) error {
	if frame.Seq != s.Seq+1 {
		s.Reset() // after a gap the decoder started again from an empty tree
	}
	s.opening = nil
	if err := s.reserveFor(ctx, frame); err != nil {
		return err
	}
	outline, err := cade.OutlineOf(frame.Payload)
	if err == nil {
		err = s.Apply(outline.Patch.Data)
	}
	if err != nil {
		return fmt.Errorf("apply frame %d again: %w", frame.Seq, err)
	}
	s.Seq, s.T = frame.Seq, frame.T
	return nil
}
