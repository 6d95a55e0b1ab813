package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"io"
	"iter"
	"maps"
	"slices"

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

type event struct {
	timeline.Event
	isCommand bool
}

func (e event) cells(roster Roster) []any {
	cells := []any{e.T, e.Kind, e.Packet, e.Actor, e.Target, e.Team, e.Amount, e.Text, e.Reason}
	for _, point := range []*timeline.Point{e.From, e.At} {
		if point == nil {
			cells = append(cells, nil, nil)
		} else {
			cells = append(cells, point.X, point.Y)
		}
	}
	actor, target := roster.Parties(e.Event)
	if e.isCommand { // its target is an entity
		target = roster.Driver(e.Target)
	}
	return append(appendPlayer(appendPlayer(append(cells, e.Detail), actor), target), roster.Clock(e.T))
}

// Events is the table of events or commands.
func Events(events iter.Seq2[timeline.Event, error], commands bool) Table {
	return newTable(events, func(e timeline.Event) (row, error) { return event{e, commands}, nil },
		"t", "kind", "packet", "actor", "target", "team", "amount", "text", "reason", "from_x", "from_y", "at_x", "at_y", "detail",
		"player", "tank", "target_player", "target_tank", "battle_clock")
}

type position struct {
	Entity int32 `json:"entity"`
	timeline.Position
}

func (p position) cells(roster Roster) []any {
	return append(appendPlayer([]any{p.Entity, p.T, p.X, p.Y, p.Z, p.Far}, roster.Driver(&p.Entity)), roster.Clock(p.T))
}

// Tracks is the table of positions.
func Tracks(positions iter.Seq2[timeline.Position, error]) Table {
	return newTable(positions, func(p timeline.Position) (row, error) { return position{p.Entity, p}, nil },
		"entity", "t", "x", "y", "z", "far", "player", "tank", "battle_clock")
}

// WritePoints writes one entity's track as a JSON object.
func WritePoints(w io.Writer, positions iter.Seq2[timeline.Position, error]) error {
	if _, err := io.WriteString(w, `{"points":[`); err != nil {
		return err
	}
	var separator []byte
	for position, err := range positions {
		if err != nil {
			return err
		}
		point, err := json.Marshal(position)
		if err == nil {
			_, err = w.Write(append(separator, point...))
		}
		if err != nil {
			return err
		}
		separator = append(separator[:0], ',')
	}
	_, err := io.WriteString(w, "]}")
	return err
}

type result struct {
	timeline.Player
	figures []string
}

func (r result) cells(Roster) []any {
	vehicle := cmp.Or(r.Vehicle, &timeline.Vehicle{})
	cells := []any{r.ID, r.Name, r.Team, r.Clan, r.Faction, vehicle.Name, vehicle.Class, nil}
	if vehicle.Tier != 0 {
		cells[len(cells)-1] = vehicle.Tier
	}
	for _, name := range r.figures {
		if value, known := r.Result[name]; known {
			cells = append(cells, value)
		} else {
			cells = append(cells, nil)
		}
	}
	return append(cells, r.Account, r.Alias)
}

// Results is the table of players, with a column for each official figure.
func Results(players []timeline.Player) Table {
	present := timeline.Result{}
	for _, player := range players {
		maps.Copy(present, player.Result)
	}
	figures := slices.Sorted(maps.Keys(present))
	columns := append([]string{"id", "name", "team", "clan", "faction", "vehicle", "class", "tier"}, figures...)
	columns = append(columns, "account", "alias")
	return Table{columns, func(yield func(row, error) bool) {
		for _, player := range players {
			if !yield(result{player, figures}, nil) {
				return
			}
		}
	}}
}
