package timeline

import (
	"context"
	"slices"
	"strconv"
)

// Packet is one record of a file, understood or not.
type Packet struct {
	Seq int
	T   Time
	// Clock is the packet's own timestamp in seconds, where that is earlier than T.
	Clock *float64
	PacketKind
	Entity  Option
	Payload []byte
}

// PacketKind is what packets are counted and filtered by.
type PacketKind struct {
	Type    uint32 `json:"type"`
	Subtype Option `json:"subtype,omitzero"`
	// Name is set only when the packet's meaning is decoded.
	Name string `json:"name,omitempty"`
}

// Option is an integer that may be unknown, as its zero value is. Unlike a
// pointer it is comparable and costs no allocation for each packet.
type Option struct {
	Value int64
	Known bool
}

// Some makes a known Option.
func Some[T ~int | ~int32 | ~uint32 | ~int64](v T) Option { return Option{int64(v), true} }

// MarshalJSON writes the number, or null.
func (o Option) MarshalJSON() ([]byte, error) {
	if !o.Known {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, o.Value, 10), nil
}

// PacketFilter picks packets. Its zero value picks all.
type PacketFilter struct {
	Entity  Option
	Span    Span
	FromSeq int
	// Seqs, unless nil, are the only packets that can match, in order.
	Seqs []int
	// Where, if set, must also hold for a packet's kind and entity.
	Where func(kind PacketKind, entity Option) bool
}

// MatchesLabel tells whether packets of that kind and entity can match.
func (f *PacketFilter) MatchesLabel(k PacketKind, entity Option) bool {
	return (!f.Entity.Known || f.Entity == entity) && (f.Where == nil || f.Where(k, entity))
}

// MatchesPlace tells whether p has the filter's number and time.
func (f *PacketFilter) MatchesPlace(p *Packet) bool {
	if _, listed := slices.BinarySearch(f.Seqs, p.Seq); !listed && f.Seqs != nil {
		return false
	}
	return p.Seq >= f.FromSeq && f.Span.Contains(p.T)
}

// Explainer tells what a packet means. A plain explanation is cheap enough for
// a list and has no Fields; a thorough one may read the recording.
type Explainer func(ctx context.Context, p Packet, thorough bool) (Explanation, error)

// Explanation is a packet's meaning. It holds no NaN and no infinity, and
// nothing that points into the payload.
type Explanation struct {
	Decoded any           `json:"decoded,omitempty"`
	Fields  []PacketField `json:"fields,omitempty"`
}

// PacketField ties a value to its bytes. Offset counts from the start of the
// payload, in nested fields too.
type PacketField struct {
	Name   string        `json:"name"`
	Offset int           `json:"offset"`
	Length int           `json:"length"`
	Value  any           `json:"value"`
	Fields []PacketField `json:"fields,omitempty"`
}

// FieldsByName makes an object of fields. A name that comes again gets a list.
func FieldsByName(fields []PacketField) any {
	if len(fields) == 0 {
		return nil
	}
	lists := map[string][]any{}
	for _, field := range fields {
		lists[field.Name] = append(lists[field.Name], field.Value)
	}
	object := make(map[string]any, len(lists))
	for name, values := range lists {
		object[name] = values
		if len(values) == 1 {
			object[name] = values[0]
		}
	}
	return object
}
