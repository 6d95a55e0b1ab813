package export

import (
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"iter"

	"hindsight/decoder/timeline"
)

// Packet is a packet with its explanation.
type Packet struct {
	Seq   int           `json:"seq"`
	T     timeline.Time `json:"t"`
	Clock *float64      `json:"clock,omitempty"`
	timeline.PacketKind
	Entity  timeline.Option `json:"entity,omitzero"`
	Size    int             `json:"size"`
	Payload *string         `json:"payload,omitempty"`
	timeline.Explanation
}

// NewPacket copies p, with its payload if that has no more than payloadLimit bytes.
func NewPacket(p timeline.Packet, explanation timeline.Explanation, payloadLimit int) Packet {
	packet := Packet{p.Seq, p.T, p.Clock, p.PacketKind, p.Entity, len(p.Payload), nil, explanation}
	if len(p.Payload) <= payloadLimit {
		packet.Payload = new(hex.EncodeToString(p.Payload))
	}
	return packet
}

func (p Packet) cells(roster Roster) []any {
	var player *timeline.Player
	if p.Entity.Known {
		player = roster.Driver(new(int32(p.Entity.Value)))
	}
	// Without the prefix a spreadsheet would read a payload such as 12e4 as a number.
	cells := []any{p.Seq, p.T, p.Clock, p.Type, p.Subtype, p.Name, p.Entity, p.Size, "0x" + *p.Payload, p.Decoded}
	return append(appendPlayer(cells, player), roster.Clock(p.T))
}

const maxCopiedPayload = 64 << 10

// largePacket is a row with an empty payload, into which the real one is written piece
// by piece. Formatted whole, a payload would take six times its size in memory.
type largePacket struct {
	Packet
	payload []byte
}

// writeTo writes the formatted row, with the payload after the first marker.
func (p largePacket) writeTo(w io.Writer, formatted []byte, marker string) error {
	at := bytes.Index(formatted, []byte(marker)) + len(marker)
	if _, err := w.Write(formatted[:at]); err != nil {
		return err
	}
	if _, err := hex.NewEncoder(w).Write(p.payload); err != nil {
		return err
	}
	_, err := w.Write(formatted[at:])
	return err
}

// Packets is the table of packets, with whole payloads.
func Packets(ctx context.Context, packets iter.Seq2[timeline.Packet, error], explain timeline.Explainer) Table {
	return newTable(packets, func(p timeline.Packet) (row, error) {
		explanation, err := explain(ctx, p, false)
		if len(p.Payload) > maxCopiedPayload {
			large := largePacket{NewPacket(p, explanation, 0), p.Payload}
			large.Payload = new("")
			return large, err
		}
		return NewPacket(p, explanation, maxCopiedPayload), err
	}, "seq", "t", "clock", "type", "subtype", "name", "entity", "size", "payload", "decoded", "player", "tank", "battle_clock")
}
