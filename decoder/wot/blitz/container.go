package blitz

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"path"

	"github.com/klauspost/compress/flate"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/container"
)

// A replay is a zip of these three.
const metaName, streamName, resultsName = "meta.json", "data.wotreplay", "battle_results.dat"

const (
	memberMagic, directoryMagic, streamMagic = "PK\x03\x04", "PK\x01\x02", "\x78\x56\x34\x12"
	// Real files have under 100 KB in each of the other two members.
	maxBlock, maxMembers = 4 << 20, 16
)

// The places in File.Blocks. The stream's head holds the client's version.
const metaBlock, headBlock, resultsBlock = 0, 1, 2

var le = binary.LittleEndian

// Recognise also takes the stream alone, since some browsers unpack what they download.
func (game) Recognise(head []byte) (bool, error) {
	_, first, _ := readMemberHead(bytes.NewReader(head))
	// Other programs have a meta.json too, so it takes a second member, or a file that is cut before any.
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	withMeta := first == metaName && (has(streamName) || has(resultsName) || len(head) < timeline.HeadSize && !has(directoryMagic))
	return withMeta || first == streamName || first == resultsName || bytes.HasPrefix(head, []byte(streamMagic)), nil
}

// Read goes through the zip from its start. archive/zip starts at the end, which a cut file lacks.
func (format) Read(ctx context.Context, r io.Reader, f *container.File, limit int64) error {
	limit = min(limit, math.MaxInt32) // packets are found by 32-bit offsets
	bounded := &io.LimitedReader{R: r, N: limit + 1}
	source, stream := bufio.NewReader(bounded), bytes.NewBuffer(f.Stream[:0])
	f.Blocks, f.Fault = make([][]byte, 3), container.Intact
	var err error
	if magic, _ := source.Peek(len(streamMagic)); string(magic) == streamMagic { // a short one is no match
		_, err = stream.ReadFrom(source)
	} else {
		err = readMembers(ctx, source, f, stream, limit)
	}
	switch {
	case err != nil:
		return err
	case bounded.N == 0:
		return container.TooLarge(limit)
	case stream.Len() == 0 && f.Fault == container.Intact:
		return timeline.Refuse(timeline.ErrUnreadable, "This zip starts as a %s replay does, but has no %s with the battle in it.", name, streamName)
	case stream.Len() >= len(streamMagic) && !bytes.HasPrefix(stream.Bytes(), []byte(streamMagic)):
		return timeline.Refuse(timeline.ErrUnreadable, "The %s in this zip is not that of a %s replay, or is damaged.", streamName, name)
	}
	splitHead(stream.Bytes(), f)
	return nil
}

// splitHead takes off the magic, the size of all the rest, and the head with its own size.
func splitHead(data []byte, f *container.File) {
	const sizesEnd = 12
	if len(data) < sizesEnd || int64(le.Uint32(data[8:])) > int64(len(data)-sizesEnd) {
		f.Stream, f.Fault = data[:0], max(f.Fault, container.CutOff)
		return
	}
	if int64(le.Uint32(data[4:])) > int64(len(data)-8) {
		f.Fault = max(f.Fault, container.CutOff)
	}
	end := sizesEnd + int(le.Uint32(data[8:]))
	f.Blocks[headBlock], f.Stream = data[sizesEnd:end], data[end:]
}

func readMembers(ctx context.Context, source *bufio.Reader, f *container.File, stream *bytes.Buffer, limit int64) error {
	for range maxMembers {
		head, member, err := readMemberHead(source)
		if string(head.Magic[:]) == directoryMagic {
			return nil
		}
		into, room := new(bytes.Buffer), int64(maxBlock)
		if member == streamName && stream.Len() == 0 {
			into, room = stream, limit
		}
		if err == nil {
			err = head.readData(source, into, room)
		}
		_, corrupt := errors.AsType[flate.CorruptInputError](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case int64(into.Len()) > room && into == stream:
			return container.TooLarge(limit)
		case int64(into.Len()) > room:
			return timeline.Refuse(timeline.ErrTooLarge, "%q in this zip has more than %d bytes, far more than a replay needs.", member, room)
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			f.Fault = max(f.Fault, container.CutOff)
			return nil
		case corrupt, errors.Is(err, errNoMember):
			f.Fault = container.Damaged
			return nil
		case errors.Is(err, errChecksum):
			f.Fault = container.Damaged
		case err != nil:
			return err
		case member == metaName:
			f.Blocks[metaBlock] = into.Bytes()
		case member == resultsName:
			f.Blocks[resultsBlock] = into.Bytes()
		}
	}
	return timeline.Refuse(timeline.ErrTooLarge, "This zip holds %d files or more, where a %s replay has three.", maxMembers, name)
}

var errNoMember, errChecksum = errors.New("no member starts here"), errors.New("wrong checksum")

// memberHead is a zip's local file header.
type memberHead struct {
	Magic                 [4]byte
	_                     uint16
	Flags, Method         uint16
	_                     uint32
	Checksum, Packed, _   uint32
	NameSize, ExtraLength uint16
}

func readMemberHead(r io.Reader) (head memberHead, name string, err error) {
	if err := binary.Read(r, le, &head); err != nil {
		return head, "", err
	}
	if string(head.Magic[:]) != memberMagic {
		return head, "", errNoMember
	}
	rest := make([]byte, int(head.NameSize)+int(head.ExtraLength))
	_, err = io.ReadFull(r, rest)
	return head, path.Base(string(rest[:head.NameSize])), err
}

// readData reads at most one byte more than room.
func (h memberHead) readData(source *bufio.Reader, into *bytes.Buffer, room int64) error {
	const encrypted, sizesFollow, stored, deflated = 1, 8, 0, 8
	var data io.Reader
	switch {
	case h.Flags&encrypted == 0 && h.Method == deflated:
		data = flate.NewReader(source)
	case h.Flags&(encrypted|sizesFollow) == 0 && h.Method == stored:
		data = io.LimitReader(source, int64(h.Packed))
	default:
		return timeline.Refuse(timeline.ErrUnreadable, "This replay was zipped again, with a password or in another way than the game's. Use the file that the game wrote.")
	}
	size, err := into.ReadFrom(io.LimitReader(data, room+1))
	if err == nil && h.Method == stored && size < int64(h.Packed) {
		err = io.ErrUnexpectedEOF
	}
	if err == nil && h.Flags&sizesFollow != 0 {
		var after struct{ _, Checksum, _, _ uint32 }
		err = binary.Read(source, le, &after)
		h.Checksum = after.Checksum
	}
	if err == nil && crc32.ChecksumIEEE(into.Bytes()) != h.Checksum {
		return errChecksum
	}
	return err
}
