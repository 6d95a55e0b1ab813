package engine

import (
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/container"
	"hindsight/decoder/wot/internal/packets"
)

// Buffers are most of what a decode would allocate, so they are reused.
type Buffers struct {
	file   container.File
	stream packets.Stream
	survey calibration.Workspace
}

// spareBuffers is not a sync.Pool, which keeps a set for each processor and drops
// them whenever the collector runs twice, as it does while a replay is stored.
var spareBuffers = make(chan *Buffers, 2)

// TakeBuffers returns spare ones, or else new ones.
func TakeBuffers() *Buffers {
	select {
	case b := <-spareBuffers:
		return b
	default:
		return new(Buffers)
	}
}

// Release keeps the buffers for the next decode, unless a file far larger than a battle has made them too large.
func (b *Buffers) Release() {
	const maxBytes, maxPackets = 20 << 20, 500_000
	if cap(b.file.Stream) > maxBytes || cap(b.stream.Heads) > maxPackets {
		return
	}
	select {
	case spareBuffers <- b:
	default:
	}
}
