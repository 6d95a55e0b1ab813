package writer

import (
	"encoding/binary"
	"math"

	"hindsight/decoder/wot/internal/packets"
)

var le = binary.LittleEndian

// payload builds a packet's bytes, one value after another.
type payload []byte

func (p payload) u8(v int) payload      { return append(p, byte(v)) }
func (p payload) u16(v int) payload     { return le.AppendUint16(p, uint16(v)) }
func (p payload) u32(v int) payload     { return le.AppendUint32(p, uint32(v)) }
func (p payload) id(v int32) payload    { return p.u32(int(v)) }
func (p payload) zeros(n int) payload   { return append(p, make([]byte, n)...) }
func (p payload) text(v string) payload { return append(p.u32(len(v)), v...) }

func (p payload) float(v float64) payload { return le.AppendUint32(p, math.Float32bits(float32(v))) }

func (p payload) vector(v packets.Vector) payload { return p.float(v.X).float(v.Z).float(v.Y) }

func (p payload) blob(v []byte) payload {
	if len(v) < 0xff {
		return append(p.u8(len(v)), v...)
	}
	return append(p.u8(0xff).u16(len(v)).u8(len(v)>>16), v...)
}
