package seek

import (
	"context"

	"hindsight/decoder/timeline"
)

// reserver is a Recording that is read under a memory budget.
type reserver interface {
	// Reserve waits until the reader may use size bytes in all. A size of 0
	// announces a reader that has to load something to know its size.
	Reserve(ctx context.Context, size int64) error
}

func reserve(ctx context.Context, rec timeline.Recording, size int64) error {
	if budget, ok := rec.(reserver); ok {
		return budget.Reserve(ctx, size)
	}
	return nil
}

// memory is what a State takes beside its tree, in bytes.
type memory struct {
	checkpoint, largestFrame int64
	// replaced means that a snapshot was applied, so that nothing is packed any more.
	replaced bool
	reserved int64
}

// reserveFor reserves what the state takes now, and will take when frame is applied.
func (s *State) reserveFor(ctx context.Context, frame timeline.Packet) error {
	m, size := &s.memory, int64(len(frame.Payload))
	m.largestFrame = max(m.largestFrame, size)
	err := s.reserveBeside(ctx, memoryPerByte*size)
	m.replaced = m.replaced || frame.Type == Snapshot.Type
	return err
}

// reserveBeside reserves what the state takes now, and more bytes.
func (s *State) reserveBeside(ctx context.Context, more int64) error {
	m, tree := &s.memory, s.MemorySize()
	if !m.replaced {
		tree = max(0, tree-s.PackedSize())
	}
	needed := tree + m.checkpoint + m.largestFrame + more
	if needed <= m.reserved {
		return nil
	}
	m.reserved = needed + needed/8 // so that not every frame asks
	return reserve(ctx, s.rec, m.reserved)
}
