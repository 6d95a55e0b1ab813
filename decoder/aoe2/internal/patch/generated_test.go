package patch_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/schema"
)

// Generated vectors. Their expected states are computed here, without the machine.

// valueOf returns a value of that type which differs from field to field and
// has no zero byte if it is an integer, and its JSON.
func valueOf(t *testing.T, f *schema.Field) (value any, text string) {
	n := uint64(f.ID%127+1) * 0x0101010101010101
	switch f.Type {
	case schema.String:
		return f.Name, `"` + f.Name + `"`
	case schema.U64:
		return n, fmt.Sprintf(`"%d"`, n)
	case schema.I64:
		return -int64(n), fmt.Sprintf(`"-%d"`, n)
	}
	value, found := map[schema.Type]any{
		schema.Bool: true, schema.F32: float32(f.ID) + 0.25,
		schema.U8: ^uint8(n), schema.U16: ^uint16(n), schema.U32: ^uint32(n),
		schema.I8: -int8(n), schema.I16: -int16(n), schema.I32: -int32(n),
	}[f.Type]
	if !found {
		t.Fatalf("the test has no value for the field %s", f.Name)
	}
	return value, fmt.Sprint(value)
}

// fill returns the instructions that put something in a field, and its JSON.
func fill(t *testing.T, f *schema.Field) (instructions []byte, text string) {
	if f.Type != schema.Object {
		value, text := valueOf(t, f)
		if f.Container == schema.Single {
			return assign(f.ID, value), text
		}
		return insert(f.ID, 0, value), "[" + text + "]"
	}
	child := object(schema.Tile)
	switch f.Container {
	case schema.Single:
		return create(f.ID, schema.Tile), child
	case schema.Map:
		return createKey(f.ID, schema.Tile, 3), `{"3":` + child + "}"
	}
	second := "null"
	if f.Fill != nil {
		second = object(int(f.Fill.ID))
	}
	return slices.Concat(resize(f.ID, 2), createKey(f.ID, schema.Tile, 0)), "[" + child + "," + second + "]"
}

func TestEveryFieldOfEveryModel(t *testing.T) {
	for _, version := range builtInSchemas {
		s, err := schema.Load([]byte(version))
		must(t, err)
		for _, model := range s.Models {
			if model == nil {
				continue
			}
			var instructions [][]byte
			var members []string
			for _, f := range slices.Backward(model.Ordered) { // so that writing too many bytes damages a field that is set
				data, text := fill(t, f)
				instructions, members = append(instructions, data), append(members, fmt.Sprintf("%q:%s", f.Name, text))
			}
			m := machineAfter(t, version, create(schema.RootWorld, model.ID, instructions...))
			checkState(t, m, `"world":`+object(int(model.ID), members...))
			checkRestores(t, m, machineAfter(t, version))
		}
	}
}

// simpleWorld is a world in plain slices and a map.
type simpleWorld struct {
	random  *rand.Rand
	numbers []int
	tiles   []int // as in tileList
	health  map[int32]int
}

// editList makes a random change to a list of numbers or tiles, and returns its instruction.
func (w *simpleWorld) editList(field uint8, list *[]int) []byte {
	value, action := 1+w.random.IntN(200), w.random.IntN(8)
	if action == 0 {
		length := w.random.IntN(9)
		*list = append(*list, make([]int, length)...)[:length]
		return resize(field, length)
	}
	if action <= 2 || len(*list) == 0 {
		at := w.random.IntN(len(*list) + 1)
		*list = slices.Insert(*list, at, value)
		if field == sight {
			return insert(field, int32(at), uint32(value))
		}
		return createInsert(field, schema.Tile, int32(at), terrain(uint8(value)))
	}
	i, j := int32(w.random.IntN(len(*list))), int32(w.random.IntN(len(*list)))
	switch {
	case action == 3:
		*list = slices.Delete(*list, int(i), int(i)+1)
		return remove(field, i)
	case action == 4:
		(*list)[i], (*list)[j] = (*list)[j], (*list)[i]
		return swap(field, i, j)
	case field == sight:
		(*list)[i] = value
		return assignKey(field, i, uint32(value))
	case action == 5:
		(*list)[i] = empty
		return resetKey(field, i)
	case action == 6 && (*list)[i] != empty:
		(*list)[i] = value
		return pushKey(field, i, terrain(uint8(value)))
	}
	(*list)[i] = 0
	return createKey(field, schema.Tile, i)
}

func (w *simpleWorld) editEntities() []byte {
	id, hp, action := w.random.Int32N(9)-4, 1+w.random.IntN(200), w.random.IntN(3)
	_, exists := w.health[id]
	w.health[id] = hp
	switch {
	case !exists || action == 0:
		return unit(id, health(float32(hp)))
	case action == 1:
		return pushKey(entities, id, health(float32(hp)))
	}
	delete(w.health, id)
	return resetKey(entities, id)
}

func (w *simpleWorld) json(t *testing.T) string {
	var members, units []string
	if len(w.numbers) > 0 {
		numbers, err := json.Marshal(w.numbers)
		must(t, err)
		members = append(members, `"unified_visible_map":`+string(numbers))
	}
	if len(w.tiles) > 0 {
		members = append(members, tileList(w.tiles...))
	}
	for id, hp := range w.health {
		units = append(units, fmt.Sprintf(`"%d":{"$model":12,"hp":%d}`, id, hp))
	}
	if len(units) > 0 {
		members = append(members, `"entities":{`+strings.Join(units, ",")+"}")
	}
	return world(members...)
}

func TestRandomEditsMatchASimpleModel(t *testing.T) {
	for seed := range uint64(30) {
		w := simpleWorld{random: rand.New(rand.NewPCG(seed, 11)), health: map[int32]int{}}
		version := builtInSchemas[seed%2]
		m := machineAfter(t, version, newWorld())
		for range 20 {
			var edits [][]byte
			for range w.random.IntN(6) {
				edits = append(edits, w.editList(sight, &w.numbers), w.editList(tiles, &w.tiles), w.editEntities())
			}
			must(t, m.Apply(inWorld(edits...)))
			checkState(t, m, w.json(t))
		}
		checkRestores(t, m, machineAfter(t, version))
	}
}
