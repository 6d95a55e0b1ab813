package timeline

import (
	"encoding/binary"
	"errors"
	"math/bits"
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

// varints reads numbers until the first fault, and zeros after it.
type varints struct {
	data    []byte
	damaged bool
}

func (r *varints) unsigned() uint64 {
	value, n := binary.Uvarint(r.data)
	if n <= 0 {
		r.data, r.damaged = nil, true
		return 0
	}
	r.data = r.data[n:]
	return value
}

func (r *varints) step() int32 {
	zigzag := r.unsigned()
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}

func (r *varints) fields(set uint64) fieldSet {
	if set >= 1<<fieldCount {
		r.data, r.damaged = nil, true
		return 0
	}
	return fieldSet(set)
}

// splitFrame takes the first frame off data.
func splitFrame(data []byte) (step Time, body, rest []byte, err error) {
	r := varints{data: data}
	elapsed, length := r.unsigned(), r.unsigned()
	if r.damaged || elapsed > uint64(farthest) || length > uint64(len(r.data)) {
		return 0, nil, nil, errDamagedFrames
	}
	return Time(elapsed), r.data[:length], r.data[length:], nil
}

func (s *state) apply(body []byte) error {
	r := varints{data: body}
	for id := int32(0); len(r.data) > 0; {
		id += r.step()
		head := r.unsigned()
		if head&headGone != 0 {
			s.remove(id)
			continue
		}
		entity := s.edit(id)
		if head&headForgets != 0 {
			for set := r.fields(r.unsigned()); set != 0; set &= set - 1 {
				entity.Forget(Field(bits.TrailingZeros32(uint32(set))))
			}
		}
		for set := r.fields(head >> headBits); set != 0; set &= set - 1 {
			f := Field(bits.TrailingZeros32(uint32(set)))
			entity.put(f, entity.values[f]+r.step())
		}
	}
	if r.damaged {
		return errDamagedFrames
	}
	return nil
}
