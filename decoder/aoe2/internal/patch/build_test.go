package patch_test

import (
	"bytes"
	"slices"
	"testing"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// Each function here returns one instruction. One that enters an object also
// takes the instructions for that object, and adds the pop.

func written(write func(*patch.Writer)) []byte {
	var w patch.Writer
	write(&w)
	return w
}

func entered(enter func(*patch.Writer), inside [][]byte) []byte {
	return slices.Concat(written(enter), slices.Concat(inside...), written((*patch.Writer).Pop))
}

func assign(field uint8, value any) []byte {
	return written(func(w *patch.Writer) { w.Assign(field, value) })
}

func push(field uint8, inside ...[]byte) []byte {
	return entered(func(w *patch.Writer) { w.Push(field) }, inside)
}

func create(field, model uint8, inside ...[]byte) []byte {
	return entered(func(w *patch.Writer) { w.Create(field, model) }, inside)
}

func reset(field uint8) []byte { return written(func(w *patch.Writer) { w.Reset(field) }) }

func assignKey(field uint8, key int32, value any) []byte {
	return written(func(w *patch.Writer) { w.AssignKey(field, key, value) })
}

func pushKey(field uint8, key int32, inside ...[]byte) []byte {
	return entered(func(w *patch.Writer) { w.PushKey(field, key) }, inside)
}

func createKey(field, model uint8, key int32, inside ...[]byte) []byte {
	return entered(func(w *patch.Writer) { w.CreateKey(field, model, key) }, inside)
}

func resetKey(field uint8, key int32) []byte {
	return written(func(w *patch.Writer) { w.ResetKey(field, key) })
}

func insert(field uint8, index int32, value any) []byte {
	return written(func(w *patch.Writer) { w.Insert(field, index, value) })
}

func createInsert(field, model uint8, index int32, inside ...[]byte) []byte {
	return entered(func(w *patch.Writer) { w.CreateInsert(field, model, index) }, inside)
}

func remove(field uint8, index int32) []byte {
	return written(func(w *patch.Writer) { w.Remove(field, index) })
}

func swap(field uint8, a, b int32) []byte {
	return written(func(w *patch.Writer) { w.Swap(field, a, b) })
}

func resize(field uint8, length int) []byte {
	return written(func(w *patch.Writer) { w.Resize(field, length) })
}

func newWorld(inside ...[]byte) []byte { return create(schema.RootWorld, schema.World, inside...) }
func inWorld(inside ...[]byte) []byte  { return push(schema.RootWorld, inside...) }
func newOptions(inside ...[]byte) []byte {
	return create(schema.RootOptions, schema.Options, inside...)
}

// The writer and the machine share their constants, so they could agree with each
// other and both be wrong. These bytes follow the format's table of actions.
func TestWriterEncodesEachActionAsTheFormatSays(t *testing.T) {
	for want, got := range map[string][]byte{
		"02 21 3412":              assign(0x21, uint16(0x1234)),
		"02 21 0000a0bf":          assign(0x21, float32(-1.25)),
		"02 21 03000000 c3a921":   assign(0x21, "é!"),
		"03 21 01":                push(0x21),
		"04 21 30 01":             create(0x21, 0x30),
		"05 21":                   reset(0x21),
		"06 21 02010000 01":       assignKey(0x21, 0x102, true),
		"07 21 feffffff 01":       pushKey(0x21, -2),
		"08 21 30 05000000 01":    createKey(0x21, 0x30, 5),
		"09 21 05000000":          resetKey(0x21, 5),
		"0a 21 05000000 fd":       insert(0x21, 5, int8(-3)),
		"0b 21 30 05000000 01":    createInsert(0x21, 0x30, 5),
		"0c 21 05000000":          remove(0x21, 5),
		"0d 21 05000000 06000000": swap(0x21, 5, 6),
		"0e 21 00010000":          resize(0x21, 256),
	} {
		if !bytes.Equal(got, unhex(t, want)) {
			t.Errorf("got %x, want %s", got, want)
		}
	}
}
