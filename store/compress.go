package store

import (
	"bytes"
	"sync"

	libzstd "github.com/DataDog/zstd"
	"github.com/klauspost/compress/zstd"
)

// The C library compresses twice as fast as Go's. Stored bytes may be damaged, so they are read in Go.
var (
	compressors     = sync.Pool{New: func() any { return libzstd.NewCtx() }}
	decompressor, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0)) // these options cannot fail
	bufferPool      = sync.Pool{New: func() any { return new([]byte) }}
)

func compress(data []byte) []byte {
	compressor, buffer := compressors.Get().(libzstd.Ctx), bufferPool.Get().(*[]byte)
	defer compressors.Put(compressor)
	defer bufferPool.Put(buffer)
	var err error
	*buffer, err = compressor.CompressLevel(*buffer, data, libzstd.BestSpeed)
	if err != nil {
		panic(err) // only when memory has run out
	}
	return bytes.Clone(*buffer)
}

// decompress reuses buffer, which may be nil.
func decompress(data, buffer []byte) ([]byte, error) { return decompressor.DecodeAll(data, buffer[:0]) }
