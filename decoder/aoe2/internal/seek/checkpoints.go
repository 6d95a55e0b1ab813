// Package seek rebuilds the exact state of a decoded recording at any frame: it
// restores a checkpoint and applies the stored frames that follow.
package seek

import (
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/timeline"
)

// The kinds of packet. A frame whose patch was not applied has no name.
var (
	Delta    = timeline.PacketKind{Type: 0, Name: "delta"}
	Snapshot = timeline.PacketKind{Type: 1, Name: "snapshot"}
)

// The names of the attachments.
const (
	schemaName     = "schema"
	checkpointName = "checkpoint"
)

// A checkpoint is written when the frames since the last one have about half its
// size. Applying them then takes no longer than restoring it, and disk use stays
// proportional to the file's size.
const (
	minSpacing    = 2 << 20 // bytes of frames
	memoryPerByte = 4       // a tree takes about this much more memory than its snapshot
	frameOverhead = 64      // bytes counted for each frame, even an empty one
)

// Checkpoints saves the state at intervals while a recording is decoded.
type Checkpoints struct {
	out            timeline.Sink
	machine        *patch.Machine
	bytesSinceLast int64
	buffer         []byte
}

// NewCheckpoints attaches the schema's source, so that the recording reads the
// same whichever schema the program is started with later.
func NewCheckpoints(out timeline.Sink, machine *patch.Machine, schemaSource []byte) (*Checkpoints, error) {
	return &Checkpoints{out: out, machine: machine}, out.Attach(timeline.Attachment{Name: schemaName, Data: schemaSource})
}

// After must be called after each frame that the machine has applied.
func (c *Checkpoints) After(frame *timeline.Packet) error {
	c.bytesSinceLast += int64(len(frame.Payload)) + frameOverhead
	size := c.machine.MemorySize() / memoryPerByte
	if c.bytesSinceLast < max(minSpacing, size/2) {
		return nil
	}
	if int64(cap(c.buffer)) < size {
		c.buffer = make([]byte, 0, size+size/2) // growing it step by step would leave five times that as garbage
	}
	c.bytesSinceLast, c.buffer = 0, c.machine.AppendCheckpoint(c.buffer[:0])
	return c.out.Attach(timeline.Attachment{Name: checkpointName, T: frame.T, Seq: frame.Seq, Data: c.buffer})
}
