package store

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// Neither constructor can fail with these fixed options.
var (
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
	scratch     = sync.Pool{New: func() any { return new([]byte) }}
)

func compress(data []byte) []byte {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	*buffer = packer.EncodeAll(data, (*buffer)[:0])
	return bytes.Clone(*buffer)
}

// decompress reuses buffer, which may be nil.
func decompress(data, buffer []byte) ([]byte, error) { return unpacker.DecodeAll(data, buffer[:0]) }

// Payloads are most of what is stored. S2 packs them less tightly than zstd,
// but several times as fast, and a filtered page unpacks many chunks of them.

func compressPayloads(data []byte) []byte {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	//nolint:staticcheck // its successor takes no block over 8 MiB, and a snapshot has 20
	*buffer = s2.Encode((*buffer)[:cap(*buffer)], data)
	return bytes.Clone(*buffer)
}

func decompressPayloads(data, buffer []byte) ([]byte, error) { return s2.Decode(buffer, data) }
