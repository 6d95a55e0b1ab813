package aoe2_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/ulikunitz/xz"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// The tiny game that these tests edit: two tiles, two players, and three entities.
const (
	villagerID = 7 // of player 1
	archerID   = 8 // of player 2
	treeID     = 9
)

func snapshot(millis uint32, edits ...func(*patch.Writer)) *cade.Frame {
	var w patch.Writer
	w.Create(schema.RootWorld, schema.World)
	w.Assign(schema.WorldTime, millis)
	w.Assign(schema.WorldWidth, int32(2))
	w.Assign(schema.WorldHeight, int32(1))
	w.Resize(schema.WorldTiles, 2)
	w.Resize(schema.WorldSight, 2)
	for i, name := range []string{"Sim One", "Sim Two"} {
		w.CreateKey(schema.WorldPlayers, schema.Player, int32(i+1))
		w.Assign(schema.PlayerName, name)
		w.Assign(schema.PlayerColour, int32(i))
		w.Assign(schema.PlayerCivilisation, uint32(i+1))
		w.Create(schema.PlayerAttributes, schema.Attributes)
		w.Pop()
		w.CreateKey(schema.PlayerMasters, schema.MasterCombatEntity, 83)
		w.Assign(schema.MasterHP, int16(25))
		w.Assign(schema.MasterRadius, float32(0.2))
		w.Pop()
		w.Pop()
	}
	create(villagerID, schema.CombatEntity, 83, 1)(&w)
	create(archerID, schema.CombatEntity, 4, 2)(&w)
	create(treeID, schema.Entity, 349, 0)(&w)
	set(treeID, schema.EntityHeldType, int16(1))(&w)
	set(treeID, schema.EntityHeldAmount, float32(100))(&w)
	return finish(w, millis, edits)
}

// delta edits the world.
func delta(millis uint32, edits ...func(*patch.Writer)) *cade.Frame {
	var w patch.Writer
	w.Push(schema.RootWorld)
	w.Assign(schema.WorldTime, millis)
	return finish(w, millis, edits)
}

func finish(w patch.Writer, millis uint32, edits []func(*patch.Writer)) *cade.Frame {
	for _, edit := range edits {
		edit(&w)
	}
	w.Pop()
	return &cade.Frame{Time: millis, Patch: w}
}

func create(id int32, model uint8, master int16, owner int8) func(*patch.Writer) {
	return func(w *patch.Writer) {
		w.CreateKey(schema.WorldEntities, model, id)
		w.Assign(schema.EntityType, master)
		w.Assign(schema.EntityOwner, owner)
		w.Assign(schema.EntityState, uint8(schema.StateAlive))
		w.Assign(schema.EntityX, float32(1.5))
		w.Assign(schema.EntityY, float32(0.5))
		w.Assign(schema.EntityHP, float32(25))
		w.Pop()
	}
}

func set(id int32, field uint8, value any) func(*patch.Writer) {
	return func(w *patch.Writer) {
		w.PushKey(schema.WorldEntities, id)
		w.Assign(field, value)
		w.Pop()
	}
}

func drop(id int32) func(*patch.Writer) {
	return func(w *patch.Writer) { w.ResetKey(schema.WorldEntities, id) }
}

// inPlayer enters a player and calls edit, which must enter one object. It then pops
// both.
func inPlayer(id int32, edit func(*patch.Writer)) func(*patch.Writer) {
	return func(w *patch.Writer) {
		w.PushKey(schema.WorldPlayers, id)
		edit(w)
		w.Pop()
		w.Pop()
	}
}

func withEvents(frame *cade.Frame, events ...*cade.Event) *cade.Frame {
	frame.Event = events
	return frame
}

func chat(player int32, text string) *cade.Event {
	return &cade.Event{Kind: &cade.Event_PlayerChat{PlayerChat: &cade.PlayerChat{PlayerId: player, Channel: 2, Text: []byte(text)}}}
}

func encode(t testing.TB, message proto.Message) []byte {
	data, err := proto.Marshal(message)
	must(t, err)
	return data
}

func block(file, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(file, uint32(len(data))), data...)
}

func records(t testing.TB, frames []*cade.Frame, add func(file, record []byte) []byte) (file []byte) {
	for _, frame := range frames {
		file = add(file, encode(t, &cade.FrameSequence{Frame: []*cade.Frame{frame}}))
	}
	return file
}

func varintFile(t testing.TB, frames ...*cade.Frame) []byte {
	return records(t, frames, protowire.AppendBytes)
}

func vrecHeader() []byte { return block([]byte("VREC\x01"), []byte(`{"game_version": 123456}`)) }

func vrecFrame(file []byte, frame *cade.Frame, events, commands string) []byte {
	file = binary.LittleEndian.AppendUint64(file, uint64(frame.GetTime()))
	return block(block(block(block(file, frame.GetPatch()), nil), []byte(events)), []byte(commands))
}

func gzipped(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	return writeAndClose(t, gzip.NewWriter(&out), &out, data)
}

func xzipped(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w, err := xz.WriterConfig{DictCap: max(4096, len(data))}.NewWriter(&out)
	must(t, err)
	return writeAndClose(t, w, &out, data)
}

func writeAndClose(t testing.TB, w io.WriteCloser, out *bytes.Buffer, data []byte) []byte {
	_, err := w.Write(data)
	must(t, err)
	must(t, w.Close())
	return out.Bytes()
}
