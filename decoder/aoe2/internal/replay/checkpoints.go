// Package replay gets back the exact state of a decoded recording at any frame:
// it restores a checkpoint and applies the stored frames that follow.
package replay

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

// A checkpoint is due after about half its own size in frames. Playing them then
// costs no more than restoring it, and the disk used stays in step with the file.
const (
	leastSpacing   = 2 << 20 // bytes of frames
	weightPerByte  = 4       // a tree takes about this much more memory than its snapshot
	frameSurcharge = 64      // what even an empty frame costs, in bytes
)

// Checkpoints writes down the state now and then while a recording is decoded.
type Checkpoints struct {
	out     timeline.Sink
	machine *patch.Machine
	since   int64
	buffer  []byte
}

// NewCheckpoints attaches the schema's source, so that the recording reads the
// same whichever schema the program is started with later.
func NewCheckpoints(out timeline.Sink, machine *patch.Machine, schemaSource []byte) (*Checkpoints, error) {
	return &Checkpoints{out: out, machine: machine}, out.Attach(timeline.Attachment{Name: schemaName, Data: schemaSource})
}

// After is told of each frame that the machine has applied.
func (c *Checkpoints) After(frame *timeline.Packet) error {
	c.since += int64(len(frame.Payload)) + frameSurcharge
	size := c.machine.Weight() / weightPerByte
	if c.since < max(leastSpacing, size/2) {
		return nil
	}
	if int64(cap(c.buffer)) < size {
		c.buffer = make([]byte, 0, size+size/2) // growing it step by step would leave five times that as garbage
	}
	c.since, c.buffer = 0, c.machine.AppendCheckpoint(c.buffer[:0])
	return c.out.Attach(timeline.Attachment{Name: checkpointName, T: frame.T, Seq: frame.Seq, Data: c.buffer})
}
