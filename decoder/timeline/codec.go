package timeline

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"hindsight/decoder/varint"
)

// Chunk is a keyframe and the frames that follow it, so a seek reads one chunk.
//
// Data is a run of frames, the first of which is the keyframe:
//
//	frame  = time step, byte length, change...        (uvarints)
//	change = id step (varint), head (uvarint), [forgotten fields], value step...
//	head   = changed fields << 2 | has forgotten fields << 1 | entity is gone
//
// Every step counts from the value before; the keyframe's count from nothing.
type Chunk struct {
	Start, End Time // of the keyframe, and of the last frame
	Data       []byte
}

const (
	headGone = 1 << iota
	headForgets
	headBits = iota
)

var errDamagedFrames = errors.New("the stored frames are damaged")

// frameBody collects the changes of one frame.
type frameBody struct {
	data   []byte
	lastID int32
}

func (b *frameBody) head(id int32, head uint64) {
	b.data = binary.AppendUvarint(binary.AppendVarint(b.data, int64(id-b.lastID)), head)
	b.lastID = id
}

func (b *frameBody) gone(id int32) { b.head(id, headGone) }

func (b *frameBody) change(now, was *Entity, changed fieldSet) {
	set, forgotten := changed&now.known, changed&^now.known
	if forgotten == 0 {
		b.head(now.ID, uint64(set)<<headBits)
	} else {
		b.head(now.ID, uint64(set)<<headBits|headForgets)
		b.data = binary.AppendUvarint(b.data, uint64(forgotten))
	}
	for ; set != 0; set &= set - 1 {
		f := bits.TrailingZeros32(uint32(set))
		b.data = binary.AppendVarint(b.data, int64(now.values[f]-was.values[f]))
	}
}

// moveTo appends the frame to chunk and empties the body.
func (b *frameBody) moveTo(chunk []byte, step Time) []byte {
	chunk = binary.AppendUvarint(binary.AppendUvarint(chunk, uint64(step)), uint64(len(b.data)))
	chunk = append(chunk, b.data...)
	b.data, b.lastID = b.data[:0], 0
	return chunk
}

func readFields(r *varint.Reader, set uint64) fieldSet {
	if set >= 1<<fieldCount {
		r.Fail()
		return 0
	}
	return fieldSet(set)
}

// splitFrame takes the first frame off data.
func splitFrame(data []byte) (step Time, body, rest []byte, err error) {
	r := varint.NewReader(data)
	elapsed := r.Uint()
	body = r.Bytes(int(r.Uint()))
	if r.Failed() || elapsed > uint64(maxTime) {
		return 0, nil, nil, errDamagedFrames
	}
	return Time(elapsed), body, r.Bytes(r.Len()), nil
}

func (s *state) apply(body []byte) error {
	r := varint.NewReader(body)
	for id := int32(0); r.Len() > 0; {
		id += int32(r.Int())
		head := r.Uint()
		if head&headGone != 0 {
			s.remove(id)
			continue
		}
		entity := s.edit(id)
		if head&headForgets != 0 {
			for set := readFields(&r, r.Uint()); set != 0; set &= set - 1 {
				entity.Forget(Field(bits.TrailingZeros32(uint32(set))))
			}
		}
		for set := readFields(&r, head>>headBits); set != 0; set &= set - 1 {
			f := Field(bits.TrailingZeros32(uint32(set)))
			entity.put(f, entity.values[f]+int32(r.Int()))
		}
	}
	if r.Failed() {
		return errDamagedFrames
	}
	return nil
}
