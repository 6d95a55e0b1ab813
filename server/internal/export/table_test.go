package export

import (
	"bytes"
	"context"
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
	if err := Results(players).WriteCSV(&file); err != nil {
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
	packets := func(yield func(timeline.Packet, error) bool) { _ = yield(packet, nil) && yield(packet, nil) }
	inPieces := Packets(t.Context(), packets, func(context.Context, timeline.Packet, bool) (timeline.Explanation, error) { return explanation, nil })
	whole := newTable(packets, func(p timeline.Packet) (row, error) { return NewPacket(p, explanation, math.MaxInt), nil }, inPieces.columns...)
	for _, write := range []func(Table, io.Writer) error{Table.WriteCSV, Table.WriteJSONLines} {
		var got, want bytes.Buffer
		if err := errors.Join(write(inPieces, &got), write(whole, &want)); err != nil || got.String() != want.String() || got.Len() < 4*len(packet.Payload) {
			t.Errorf("%v: got %.100s, want %.100s", err, &got, &want)
		}
	}
}
