// Package cade holds the protobuf messages of the game's spectator service, whose
// own name is cade_api. Frames are parsed in place, because their patches are too
// large to copy and their byte offsets are shown. Events and commands use generated
// code.
package cade

//go:generate protoc --go_out=. --go_opt=paths=source_relative command.proto event.proto frame.proto orders.proto shapes.proto

import (
	"errors"
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// The field numbers of FrameSequence and Frame that are read in place.
const (
	SequenceFrame = 1
	// SequenceBuild is Hindsight's own. A capture adds the game's build number, and other readers skip it.
	SequenceBuild = 1000

	FrameTime    = 1
	FramePatch   = 2
	FrameEvent   = 3
	FrameCommand = 6
)

var errMalformed = errors.New("it is not valid protobuf")

// Part is one encoded field of a message.
type Part struct {
	Number protowire.Number
	Type   protowire.Type
	// Offset and Length cover the tag too. Data is the end of that range.
	Offset, Length int
	Data           []byte
	Value          uint64
}

// Holds tells whether p is that field, with bytes or a message in it.
func (p Part) Holds(number protowire.Number) bool {
	return p.Number == number && p.Type == protowire.BytesType
}

// DataOffset is where Data starts in the message.
func (p Part) DataOffset() int { return p.Offset + p.Length - len(p.Data) }

// Parts yields a message's fields, up to any that is broken.
func Parts(message []byte) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for at := 0; at < len(message); {
			part, ok := readPart(message[at:])
			part.Offset = at
			if !ok || !yield(part) {
				return
			}
			at += part.Length
		}
	}
}

func readPart(data []byte) (p Part, ok bool) {
	var tag, size int
	if p.Number, p.Type, tag = protowire.ConsumeTag(data); tag < 0 {
		return p, false
	}
	switch p.Type {
	case protowire.VarintType:
		p.Value, size = protowire.ConsumeVarint(data[tag:])
	case protowire.BytesType:
		p.Data, size = protowire.ConsumeBytes(data[tag:])
	default:
		size = protowire.ConsumeFieldValue(p.Number, p.Type, data[tag:])
	}
	p.Length = tag + size
	return p, size >= 0
}

// Outline is the top level of a Frame, with nothing inside it decoded.
type Outline struct {
	Time             uint32
	Patch            Part
	Events, Commands int
}

// OutlineOf reads the top level of a Frame.
func OutlineOf(frame []byte) (Outline, error) {
	var o Outline
	read := 0
	for part := range Parts(frame) {
		read += part.Length
		switch {
		case part.Number == FrameTime:
			o.Time = uint32(part.Value)
		case part.Holds(FramePatch):
			o.Patch = part
		case part.Holds(FrameEvent):
			o.Events++
		case part.Holds(FrameCommand):
			o.Commands++
		}
	}
	if read < len(frame) {
		return Outline{}, errMalformed
	}
	return o, nil
}

// CountFrames counts the frames of a FrameSequence.
func CountFrames(sequence []byte) (int, error) {
	frames, read := 0, 0
	for part := range Parts(sequence) {
		read += part.Length
		if part.Holds(SequenceFrame) {
			frames++
		}
	}
	if read < len(sequence) {
		return 0, errMalformed
	}
	return frames, nil
}
