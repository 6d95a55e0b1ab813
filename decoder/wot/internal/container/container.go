// Package container opens and seals the outer layers of a replay file: the
// blocks, and the enciphered and deflated packet stream.
package container

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math"
	"regexp"

	"github.com/klauspost/compress/zlib"

	"hindsight/decoder/timeline"
)

const (
	magic = "\x12\x32\x34\x11"
	// No client writes more than three blocks.
	maxBlocks = 16
	// Real streams inflate about fourfold, so a greater claim is not taken on trust.
	likelyRatio = 16
)

// File is a replay with its outer layers taken off.
type File struct {
	// Blocks are the header and then, if there are any, the results.
	Blocks [][]byte
	Stream []byte
	Fault  Fault

	sealed   bytes.Buffer
	inflater io.Reader
}

// Fault tells what is wrong with a File's Stream.
type Fault int

// The faults.
const (
	Sound   Fault = iota
	CutOff        // the stream is right as far as it goes
	Damaged       // some of the stream may be wrong
)

// Recognise tells whether head starts a World of Tanks replay.
func Recognise(head []byte) (bool, error) {
	if !bytes.HasPrefix(head, []byte(magic)) {
		return false, nil
	}
	if bytes.Contains(head, []byte(`"shipId":`)) {
		return false, timeline.Refuse(timeline.ErrUnsupported,
			"This is a World of Warships replay, which Hindsight does not read. World of Tanks replays end in .wotreplay.")
	}
	return true, nil
}

// Read opens a replay, into the buffers of the one that f held before. It keeps
// what can be read of one that is cut off or damaged.
func (f *File) Read(ctx context.Context, r io.Reader, limit int64) error {
	limit = min(limit, math.MaxInt32) // packets are found by 32-bit offsets
	f.Blocks, f.Stream, f.Fault = nil, f.Stream[:0], CutOff
	f.sealed.Reset()
	if size, err := io.Copy(&f.sealed, io.LimitReader(r, limit+1)); err != nil {
		return err
	} else if size > limit {
		return tooLarge(limit)
	}
	data := f.sealed.Bytes()
	if ok, err := Recognise(data[:min(len(data), timeline.HeadSize)]); err != nil {
		return err
	} else if !ok {
		return timeline.Refuse(timeline.ErrUnsupported, "This file does not start as a World of Tanks replay does.")
	}
	rest, err := f.readBlocks(data[len(magic):])
	if err != nil || len(rest) < 8 {
		return err
	}
	// The two sizes are only a hint: the stream itself says where it ends.
	hint := min(int64(binary.LittleEndian.Uint32(rest)), likelyRatio*int64(len(rest)), limit)
	return f.inflate(ctx, decipher(rest[8:]), int(hint), limit)
}

// Held returns the bytes that f's buffers take.
func (f *File) Held() int { return f.sealed.Cap() + cap(f.Stream) }

// readBlocks returns what follows the blocks, or nothing if they are cut off.
func (f *File) readBlocks(data []byte) ([]byte, error) {
	if len(data) < 4 {
		return nil, nil
	}
	count := binary.LittleEndian.Uint32(data)
	if count > maxBlocks {
		return nil, timeline.Refuse(timeline.ErrUnreadable,
			"This file starts as a World of Tanks replay does, but claims %d blocks where a replay has one to three. It is damaged; try another copy.", count)
	}
	data = data[4:]
	for range count {
		if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
			return nil, nil
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		f.Blocks, data = append(f.Blocks, standardJSON(data[4:end])), data[end:]
	}
	return data, nil
}

var stringOrNotFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// standardJSON turns NaN and the infinities, which Python writes and JSON lacks, into null.
func standardJSON(block []byte) []byte {
	isJSON := bytes.HasPrefix(block, []byte("{")) || bytes.HasPrefix(block, []byte("["))
	if !isJSON || !bytes.Contains(block, []byte("NaN")) && !bytes.Contains(block, []byte("Infinity")) {
		return block
	}
	return stringOrNotFinite.ReplaceAllFunc(block, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte("null")
	})
}

func tooLarge(limit int64) error {
	return timeline.Refuse(timeline.ErrTooLarge,
		"This replay unpacks to more than %d bytes, far more than a battle needs. If it is genuine, raise --max-inflated.", limit)
}

// Seal makes a replay file of blocks and a packet stream.
func Seal(blocks [][]byte, stream []byte) []byte {
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(&deflated)
	_, _ = deflater.Write(stream) // a bytes.Buffer takes everything
	_ = deflater.Close()

	le := binary.LittleEndian
	file := le.AppendUint32([]byte(magic), uint32(len(blocks)))
	for _, block := range blocks {
		file = append(le.AppendUint32(file, uint32(len(block))), block...)
	}
	file = le.AppendUint32(le.AppendUint32(file, uint32(len(stream))), uint32(deflated.Len()))
	return append(file, encipher(deflated.Bytes())...)
}
