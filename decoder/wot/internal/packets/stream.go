// Package packets frames a replay's stream, and reads the packets whose layout
// no patch has moved.
package packets

import (
	"encoding/binary"
	"fmt"
	"math"

	"hindsight/decoder/timeline"
)

// The types that belong to the game's engine, and have never been renumbered.
const (
	TypeAvatar   = 0x00
	TypeLeave    = 0x04
	TypeCreate   = 0x05
	TypeProperty = 0x07
	TypeMethod   = 0x08
	TypePosition = 0x0a
	TypeEnd      = 0xffffffff
)

const (
	frameSize = 12 // payload size, type, clock
	// CallSize is the entity id, subtype and data length of a property or method.
	CallSize = 12
	// A client writes many packets a second, so in a damaged stream a leap of the clock is the damage.
	longestSilence = 60 * timeline.Second
	typicalSize    = 40
)

var le = binary.LittleEndian

// Packet is one frame of the stream.
type Packet struct {
	Seq     int
	T       timeline.Time
	Type    uint32
	Payload []byte
}

// Entity returns the id that the engine's packets start with.
func (p *Packet) Entity() (int32, bool) {
	if p.Type > TypePosition || len(p.Payload) < 4 {
		return 0, false
	}
	return int32(le.Uint32(p.Payload)), true
}

// Subtype returns the number of a property or method.
func (p *Packet) Subtype() (uint32, bool) {
	if p.Type != TypeProperty && p.Type != TypeMethod || len(p.Payload) < CallSize {
		return 0, false
	}
	return le.Uint32(p.Payload[4:]), true
}

// Stream is a framed stream, with its packets at hand by number.
type Stream struct {
	data   []byte
	frames []frame
	// Stopped says why the framing ended before the data did, or is empty.
	Stopped string
}

type frame struct {
	offset int
	t      timeline.Time
}

// Frame finds the packets in data. damaged tells that data failed its checksum.
func Frame(data []byte, damaged bool, limits timeline.Limits) (*Stream, error) {
	s := &Stream{data: data, frames: make([]frame, 0, min(len(data)/typicalSize, limits.Packets))}
	var t timeline.Time
	var lastStamp uint32
	for offset := 0; offset < len(data); {
		rest := data[offset:]
		if len(rest) < frameSize {
			s.Stopped = "its frame is incomplete"
			break
		}
		size := int64(le.Uint32(rest))
		if size > int64(len(rest)-frameSize) {
			s.Stopped = fmt.Sprintf("it claims %d bytes where %d are left", size, len(rest)-frameSize)
			break
		}
		if stamp := le.Uint32(rest[8:]); stamp != lastStamp {
			next := t
			if clock, ok := seconds(stamp); ok {
				next = max(t, timeline.Seconds(clock))
			}
			if damaged && next > t+longestSilence {
				s.Stopped = "its clock makes no sense"
				break
			}
			if next > limits.Clock {
				return nil, timeline.Refuse(timeline.ErrTooLarge,
					"Packet %d is stamped later than %g s, far longer than a battle lasts. If the replay is genuine, raise --max-clock.", s.Len(), limits.Clock.Seconds())
			}
			t, lastStamp = next, stamp
		}
		if s.Len() >= limits.Packets {
			return nil, timeline.Refuse(timeline.ErrTooLarge,
				"This replay has more than %d packets, far more than a battle needs. If it is genuine, raise --max-packets.", limits.Packets)
		}
		s.frames = append(s.frames, frame{offset, t})
		offset += frameSize + int(size)
	}
	return s, nil
}

func seconds(stamp uint32) (float64, bool) {
	clock := float64(math.Float32frombits(stamp))
	return clock, finite(clock)
}

func finite(v float64) bool { return v-v == 0 }

// Len returns the number of packets.
func (s *Stream) Len() int { return len(s.frames) }

// At returns packet seq.
func (s *Stream) At(seq int) Packet {
	f := s.frames[seq]
	data := s.data[f.offset:]
	end := frameSize + int(le.Uint32(data))
	return Packet{Seq: seq, T: f.t, Type: le.Uint32(data[4:]), Payload: data[frameSize:end:end]}
}

// Span returns the first and last T.
func (s *Stream) Span() (start, end timeline.Time) {
	if s.Len() == 0 {
		return 0, 0
	}
	return s.frames[0].t, s.frames[s.Len()-1].t
}

// EarlyClock returns the packet's own stamp if that lies before its T, or else nil.
func (s *Stream) EarlyClock(seq int) *float64 {
	f := s.frames[seq]
	if clock, ok := seconds(le.Uint32(s.data[f.offset+8:])); ok && clock*1000 < float64(f.t)-0.5 {
		return new(timeline.Seconds(clock).Seconds())
	}
	return nil
}

// Append frames one packet at the end of stream.
func Append(stream []byte, packetType uint32, clock float32, payload []byte) []byte {
	stream = le.AppendUint32(stream, uint32(len(payload)))
	stream = le.AppendUint32(stream, packetType)
	stream = le.AppendUint32(stream, math.Float32bits(clock))
	return append(stream, payload...)
}
