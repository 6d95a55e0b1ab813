package export

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"hindsight/decoder/timeline"
)

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	var players []timeline.Player
	for _, name := range []string{"=1+1", "+x", "-x", "@x", "\t=x", " =x", `a,"b"`, "plain"} {
		players = append(players, timeline.Player{ID: -1, Name: name})
	}
	players[0].Result = timeline.Result{"health": -3}
	var file strings.Builder
	if err := Results(players).WriteCSV(&file, Roster{}); err != nil {
		t.Fatal(err)
	}
	want := "id,name,team,clan,faction,vehicle,class,tier,health,account,alias\n-1,'=1+1,0,,,,,,-3,,\n"
	for _, cell := range []string{"'+x", "'-x", "'@x", "'\t=x", "' =x", `"a,""b"""`, "plain"} {
		want += "-1," + cell + ",0,,,,,,,,\n"
	}
	if file.String() != want {
		t.Errorf("got\n%s\nwant\n%s", file.String(), want)
	}
}

func TestALargePayloadIsWrittenLikeASmallOne(t *testing.T) {
	packet := timeline.Packet{Seq: 3, Payload: bytes.Repeat([]byte{0x12, 0xe4}, maxCopiedPayload)}
	explanation := timeline.Explanation{Decoded: map[string]string{"payload": ",0x"}}
	packets := func(yield func(timeline.Packet, error) bool) {
		if yield(packet, nil) {
			yield(packet, nil)
		}
	}
	inPieces := Packets(t.Context(), packets, func(context.Context, timeline.Packet, bool) (timeline.Explanation, error) { return explanation, nil })
	whole := newTable(packets, func(p timeline.Packet) (row, error) { return NewPacket(p, explanation, math.MaxInt), nil }, inPieces.columns...)
	writeCSV := func(table Table, w io.Writer) error { return table.WriteCSV(w, Roster{}) }
	for _, write := range []func(Table, io.Writer) error{writeCSV, Table.WriteJSONLines} {
		var got, want bytes.Buffer
		if err := errors.Join(write(inPieces, &got), write(whole, &want)); err != nil || got.String() != want.String() || got.Len() < 4*len(packet.Payload) {
			t.Errorf("%v: got %.100s, want %.100s", err, &got, &want)
		}
	}
}

func stream[T any](items ...T) func(func(T, error) bool) {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

func TestCSVEndsWithPlayerTankAndClock(t *testing.T) {
	one, two, stranger := new(int32(1)), new(int32(2)), new(int32(9))
	tanks := NewRoster(&timeline.Summary{BattleStart: new(30 * timeline.Second), Players: []timeline.Player{
		{ID: 1, Name: "=Ann", Vehicle: &timeline.Vehicle{Name: "T-34"}}, {ID: 2, Name: "Bo"},
	}})
	// Here the units 1 and 2 are not the players 1 and 2.
	armies := NewRoster(&timeline.Summary{Players: []timeline.Player{{ID: 1, Name: "Ann"}, {ID: 2, Name: "Bo"}}})
	event := func(e timeline.Event) Table { return Events(stream(e), false) }
	packet := func(entity timeline.Option) Table {
		explain := func(context.Context, timeline.Packet, bool) (timeline.Explanation, error) {
			return timeline.Explanation{}, nil
		}
		return Packets(t.Context(), stream(timeline.Packet{T: 31_000, Entity: entity}), explain)
	}
	for _, c := range []struct {
		table  Table
		roster Roster
		want   string
	}{
		{event(timeline.Event{T: 90_500, Kind: timeline.Kill, Actor: one, Target: two}), tanks, ",'=Ann,T-34,Bo,,60.5"},
		{event(timeline.Event{Kind: timeline.Damage, Target: stranger}), tanks, ",,,,,-30"},
		{Tracks(stream(timeline.Position{Entity: 1, T: 30_000})), tanks, ",'=Ann,T-34,0"},
		{packet(timeline.Some(1)), tanks, ",'=Ann,T-34,1"},
		{packet(timeline.Option{}), tanks, ",,,1"},
		{event(timeline.Event{Kind: timeline.Kill, Actor: one, Target: two, Detail: map[string]any{"actor_owner": json.Number("2")}}), armies, ",Bo,,,,"},
		{event(timeline.Event{Kind: "tribute", Actor: one, Target: two}), armies, ",Ann,,Bo,,"},
		{Events(stream(timeline.Event{Kind: "interact", Actor: one, Target: two}), true), armies, ",Ann,,,,"},
		{Tracks(stream(timeline.Position{Entity: 1})), armies, "false,,,"},
	} {
		var file strings.Builder
		err := c.table.WriteCSV(&file, c.roster)
		header, row, _ := strings.Cut(file.String(), "\n")
		if err != nil || !strings.HasSuffix(header, "tank,battle_clock") || !strings.HasSuffix(row, c.want+"\n") {
			t.Errorf("%v: got\n%swant the end %s", err, &file, c.want)
		}
	}
}

func TestResultsKeepSeenFiguresApart(t *testing.T) {
	var file strings.Builder
	err := Results([]timeline.Player{
		{ID: 1, Name: "Ann", Result: timeline.Result{"damage": 900}}, {ID: 2, Name: "Bo", Seen: timeline.Result{"damage": 400, "kills": 0}},
	}).WriteCSV(&file, Roster{})
	want := "id,name,team,clan,faction,vehicle,class,tier,damage,account,alias,seen_damage,seen_kills\n1,Ann,0,,,,,,900,,,,\n2,Bo,0,,,,,,,,,400,0\n"
	if err != nil || file.String() != want {
		t.Errorf("%v: got\n%s", err, &file)
	}
}
