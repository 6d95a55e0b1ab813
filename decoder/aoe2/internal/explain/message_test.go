package explain

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/timeline"
)

// outline writes each field without parts as its path, its value and its bytes.
func outline(payload []byte, fields []timeline.PacketField, path string) (lines []string) {
	for _, f := range fields {
		if len(f.Fields) == 0 {
			lines = append(lines, fmt.Sprintf("%s%s=%v %x", path, f.Name, f.Value, payload[f.Offset:][:f.Length]))
		}
		lines = append(lines, outline(payload, f.Fields, path+f.Name+".")...)
	}
	return lines
}

func frameOf(t *testing.T, object string, extra ...byte) []byte {
	t.Helper()
	command, err := cade.FromJSON([]byte(object), &cade.Command{})
	if err != nil || proto.Unmarshal(append(command, extra...), &cade.Command{}) != nil {
		t.Fatal("the command is not valid: ", err)
	}
	return protowire.AppendBytes(protowire.AppendTag(nil, cade.FrameCommand, protowire.BytesType), append(command, extra...))
}

const move = `{"kind":"move","unit_ids":[8,300],"location":{"x":1.5}}`

func TestACommandsValuesHaveTheirOwnBytes(t *testing.T) {
	payload := frameOf(t, move, 0x08, 2, 0x10, 7, 0x1a, 1, 0xff)
	got := "\n" + strings.Join(outline(payload, Thorough(timeline.Packet{Payload: payload}, nil).Fields, ""), "\n") + "\n"
	for _, want := range []string{
		"kind=move da3e0c", "unit_ids.0=8 08", "unit_ids.1=300 ac02", "location.x=1.5 0d0000c03f",
		"comm_player_id=2 0802", "field 2=7 1007", "field 3=ff 1a01ff",
	} {
		if !strings.Contains(got, "\ncommand."+want+"\n") {
			t.Errorf("%q is not among%s", want, got)
		}
	}
}

func TestFieldsOfDamagedCommandsStayInsideTheirParents(t *testing.T) {
	var check func(fields []timeline.PacketField, from, to int)
	check = func(fields []timeline.PacketField, from, to int) {
		for _, f := range fields {
			if f.Offset < from || f.Length <= 0 || f.Offset+f.Length > to {
				t.Fatalf("%+v is not within %d to %d", f, from, to)
			}
			from = f.Offset + f.Length
			check(f.Fields, f.Offset, from)
		}
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		payload := frameOf(t, move)
		for range 1 + random.IntN(2) {
			payload[2+random.IntN(len(payload)-2)] = byte(random.Uint32())
		}
		check(Thorough(timeline.Packet{Payload: payload}, nil).Fields, 0, len(payload))
	}
}
