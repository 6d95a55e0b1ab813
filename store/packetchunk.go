package store

import (
	"encoding/binary"
	"errors"
	"math"

	"hindsight/decoder/timeline"
	"hindsight/decoder/varint"
)

// A chunk of packets is two blobs, so that a filter reads only the small one.
// columns.go has the form of the payloads. The labels are varints:
//
//	labels = label count, label..., entry...
//	label  = type, subtype, entity, payload size, name length, name
//	entry  = label index << 1 | has clock, time step, [clock's float64 bits]
//
// An option is 0 when unknown, and otherwise 1 and its value.
const (
	chunkPayloadSize = 256 << 10
	chunkPackets     = 8192
)

// label is what many packets of a chunk have in common.
type label struct {
	kind   timeline.PacketKind
	entity timeline.Option
	size   int
}

type packetChunkBuilder struct {
	firstSeq, count int
	from, to        timeline.Time
	// payloads are joined in order, and order has the index of each one's label.
	payloads []byte
	order    []uint16

	known               []label
	dictionary, entries []byte
	// recent finds a label in known several times faster than a map would. A
	// collision only repeats a label in the dictionary.
	recent [1 << recentBits]uint16
}

const recentBits = 13

func labelHash(p *timeline.Packet) uint64 {
	mixed := uint64(p.Entity.Value)<<32 ^ uint64(len(p.Payload))<<16 ^ uint64(p.Subtype.Value)<<8 ^ uint64(p.Type)
	return mixed * 0x9e3779b97f4a7c15 >> (64 - recentBits)
}

func (b *packetChunkBuilder) add(p *timeline.Packet) {
	if b.count == 0 {
		b.firstSeq, b.from, b.to = p.Seq, p.T, p.T
	}
	index := b.indexOf(p)
	if p.Clock == nil {
		b.entries = binary.AppendVarint(binary.AppendVarint(b.entries, index<<1), int64(p.T-b.to))
	} else {
		b.entries = appendVarints(b.entries, index<<1|1, int64(p.T-b.to), int64(math.Float64bits(*p.Clock)))
	}
	b.payloads = append(b.payloads, p.Payload...)
	b.order = append(b.order, uint16(index))
	b.count, b.to = b.count+1, p.T
}

func (b *packetChunkBuilder) indexOf(p *timeline.Packet) int64 {
	index := &b.recent[labelHash(p)]
	if int(*index) < len(b.known) {
		if l := &b.known[*index]; l.size == len(p.Payload) && l.entity == p.Entity && l.kind == p.PacketKind {
			return int64(*index)
		}
	}
	*index, b.known = uint16(len(b.known)), append(b.known, label{p.PacketKind, p.Entity, len(p.Payload)})
	d := appendOption(appendOption(appendVarints(b.dictionary, int64(p.Type)), p.Subtype), p.Entity)
	b.dictionary = append(appendVarints(d, int64(len(p.Payload)), int64(len(p.Name))), p.Name...)
	return int64(*index)
}

func (b *packetChunkBuilder) full() bool {
	return len(b.payloads) >= chunkPayloadSize || b.count >= chunkPackets
}

func (b *packetChunkBuilder) labels() []byte {
	return append(append(appendVarints(nil, int64(len(b.known))), b.dictionary...), b.entries...)
}

func (b *packetChunkBuilder) reset() {
	b.known, b.order = b.known[:0], b.order[:0]
	b.count, b.payloads, b.dictionary, b.entries = 0, b.payloads[:0], b.dictionary[:0], b.entries[:0]
}

func appendVarints(dst []byte, values ...int64) []byte {
	for _, value := range values {
		dst = binary.AppendVarint(dst, value)
	}
	return dst
}

func appendOption(dst []byte, o timeline.Option) []byte {
	if !o.Known {
		return appendVarints(dst, 0)
	}
	return appendVarints(dst, 1, o.Value)
}

var errDamagedPackets = errors.New("the stored packets are damaged")

type labelReader struct{ varint.Reader }

// upTo reads a number that must lie from 0 to limit.
func (r *labelReader) upTo(limit int) int {
	value := r.Int()
	if value < 0 || value > int64(limit) {
		r.Fail()
		return 0
	}
	return int(value)
}

func (r *labelReader) option() timeline.Option {
	if r.Int() == 0 {
		return timeline.Option{}
	}
	return timeline.Some(r.Int())
}

func (r *labelReader) dictionary() []label {
	labels := make([]label, r.upTo(chunkPackets))
	for i := range labels {
		l := &labels[i]
		l.kind.Type, l.kind.Subtype, l.entity, l.size = uint32(r.Int()), r.option(), r.option(), r.upTo(math.MaxInt32)
		l.kind.Name = string(r.Bytes(r.upTo(math.MaxInt32)))
	}
	return labels
}

// packetRef is a packet without its payload, which is the chunk's row-th with that label.
type packetRef struct {
	timeline.Packet
	label, row, size int
}

// scanLabels calls visit with each packet of a chunk that the filter picks, until
// visit returns false.
func scanLabels(data []byte, firstSeq int, from timeline.Time, filter *timeline.PacketFilter, visit func(*packetRef) bool) error {
	r := labelReader{varint.NewReader(data)}
	labels := r.dictionary()
	wanted, rows := make([]bool, len(labels)), make([]int, len(labels))
	for i, l := range labels {
		wanted[i] = filter.MatchesLabel(l.kind, l.entity)
	}
	p := packetRef{Packet: timeline.Packet{Seq: firstSeq, T: from}}
	for ; r.Len() > 0; p.Seq++ {
		head := r.upTo(2*len(labels) - 1)
		p.T, p.Clock = p.T+timeline.Time(r.Int()), nil
		if head&1 != 0 {
			p.Clock = new(math.Float64frombits(uint64(r.Int())))
		}
		if r.Failed() {
			break
		}
		p.label = head >> 1
		if l := &labels[p.label]; wanted[p.label] {
			p.PacketKind, p.Entity, p.size, p.row = l.kind, l.entity, l.size, rows[p.label]
			rows[p.label]++
			if filter.MatchesPlace(&p.Packet) && !visit(&p) {
				return nil
			}
		}
	}
	if r.Failed() {
		return errDamagedPackets
	}
	return nil
}
