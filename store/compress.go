package store

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// Neither constructor can fail with these fixed options.
var (
	zstdEncoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
	zstdDecoder, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
	bufferPool     = sync.Pool{New: func() any { return new([]byte) }}
)

func compress(data []byte) []byte {
	buffer := bufferPool.Get().(*[]byte)
	defer bufferPool.Put(buffer)
	*buffer = zstdEncoder.EncodeAll(data, (*buffer)[:0])
	return bytes.Clone(*buffer)
}

// decompress reuses buffer, which may be nil.
func decompress(data, buffer []byte) ([]byte, error) { return zstdDecoder.DecodeAll(data, buffer[:0]) }

// Payloads are most of what is stored. S2 compresses less than zstd but is several
// times as fast, which matters because a filtered page decompresses many chunks.

func compressPayloads(data []byte) []byte {
	buffer := bufferPool.Get().(*[]byte)
	defer bufferPool.Put(buffer)
	//nolint:staticcheck // its successor takes no block over 8 MiB, and a snapshot has 20
	*buffer = s2.Encode((*buffer)[:cap(*buffer)], data)
	return bytes.Clone(*buffer)
}

func decompressPayloads(data, buffer []byte) ([]byte, error) { return s2.Decode(buffer, data) }
