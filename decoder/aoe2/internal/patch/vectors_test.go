package patch_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// Hindsight's own vectors. Each expected state was worked out from the format's
// rules, not taken from the machine's output.

// The fields and models that the vectors use, in both built-in schemas.
const (
	entities = schema.WorldEntities     // a map of objects
	tiles    = schema.WorldTiles        // a list that a resize fills with objects
	sight    = schema.WorldSight        // a list of u32
	labels   = 19                       // of World: a list of strings
	slots    = schema.OptionsLobbySlots // a list of objects that a resize leaves empty

	currentAction = 20 // of ActionEntity: a child object
	actionModel   = 22
	gatherModel   = 25
)

func terrain(id uint8) []byte  { return assign(schema.TileTerrain, id) }
func health(hp float32) []byte { return assign(schema.EntityHP, hp) }
func team(id uint8) []byte     { return assign(schema.LobbySlotTeam, id) }

func unit(id int32, inside ...[]byte) []byte {
	return createKey(entities, schema.CombatEntity, id, inside...)
}

// Three lists to start from, each with the elements 1, 2 and 3.
var (
	threeNumbers = slices.Concat(resize(sight, 3), assignKey(sight, 0, uint32(1)), assignKey(sight, 1, uint32(2)), assignKey(sight, 2, uint32(3)))
	threeTiles   = slices.Concat(resize(tiles, 3), pushKey(tiles, 0, terrain(1)), pushKey(tiles, 1, terrain(2)), pushKey(tiles, 2, terrain(3)))
	threeSlots   = slices.Concat(resize(slots, 3), createKey(slots, schema.LobbySlot, 0, team(1)),
		createKey(slots, schema.LobbySlot, 1, team(2)), createKey(slots, schema.LobbySlot, 2, team(3)))
)

// The functions below write the expected JSON.

func object(model int, members ...string) string {
	return "{" + strings.Join(append([]string{fmt.Sprint(`"$model":`, model)}, members...), ",") + "}"
}

func world(members ...string) string   { return `"world":` + object(schema.World, members...) }
func options(members ...string) string { return `"game_options":` + object(schema.Options, members...) }

// In the lists of objects, empty stands for an empty slot and 0 for a new object.
const empty = -1

func objectList(name string, model int, field string, values []int) string {
	elements := make([]string, len(values))
	for i, value := range values {
		switch value {
		case empty:
			elements[i] = "null"
		case 0:
			elements[i] = object(model)
		default:
			elements[i] = object(model, fmt.Sprintf("%q:%d", field, value))
		}
	}
	return fmt.Sprintf("%q:[%s]", name, strings.Join(elements, ","))
}

func tileList(terrains ...int) string {
	return objectList("map_tiles", schema.Tile, "terrain_type", terrains)
}

func slotList(teams ...int) string {
	return objectList("player_info", schema.LobbySlot, "resolved_team_id", teams)
}

// checkState compares the machine's tree with a root that has these members.
func checkState(t *testing.T, m *patch.Machine, members ...string) {
	t.Helper()
	var got, want any
	wantJSON := object(schema.Root, slices.DeleteFunc(members, func(member string) bool { return member == "" })...)
	must(t, json.Unmarshal(state(m), &got))
	must(t, json.Unmarshal([]byte(wantJSON), &want))
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %.2000s\nwant %.2000s", state(m), wantJSON)
	}
}

type patches = [][]byte

var validVectors = map[string]struct {
	patches patches
	want    string
}{
	"no bytes":                {patches{nil}, ""},
	"no bytes keep the state": {patches{newWorld(assign(schema.WorldTime, uint32(40))), nil, inWorld()}, world(`"time":40`)},

	// Values
	"largest integers": {
		patches{newWorld(assign(0, uint32(math.MaxUint32)), assign(7, int32(math.MaxInt32)), assign(14, uint8(255)), assign(26, int8(127)),
			unit(1, assign(schema.EntityType, int16(math.MaxInt16))))},
		world(`"time":4294967295,"map_width":2147483647,"game_state":255,"victory_type":127,"entities":{"1":{"$model":12,"master_id":32767}}`),
	},
	"smallest integers": {
		patches{newWorld(assign(7, int32(math.MinInt32)), assign(26, int8(-128)), unit(1, assign(schema.EntityType, int16(math.MinInt16))))},
		world(`"map_width":-2147483648,"victory_type":-128,"entities":{"1":{"$model":12,"master_id":-32768}}`),
	},
	"largest u64":                    {patches{newOptions(assign(41, uint64(math.MaxUint64)))}, options(`"modded_dataset_workshop_id":"18446744073709551615"`)},
	"u64 that a float64 would round": {patches{newOptions(assign(41, uint64(1<<60+3)))}, options(`"modded_dataset_workshop_id":"1152921504606846979"`)},
	"f32 is widened exactly": {
		patches{newWorld(assign(11, float32(-math.MaxFloat32)), assign(12, float32(math.SmallestNonzeroFloat32)), assign(13, float32(0.3)))},
		world(`"wood_price":-3.4028234663852886e38,"food_price":1.401298464324817e-45,"stone_price":0.30000001192092896`),
	},
	"any byte but zero is true": {
		patches{newWorld(assign(4, uint8(0x80)), assign(21, uint8(2)), assign(22, uint8(0)))},
		world(`"game_ended":true,"relic_hun_bonus":true`),
	},
	"a string's length counts bytes": {
		patches{newOptions(assign(4, "Ærø 城 🏰\x00\t\"\\"), assign(20, int32(75)))},
		options(`"game_id":"Ærø 城 🏰\u0000\t\"\\","population_limit":75`),
	},
	"strings shrink, grow and stay apart": {
		patches{
			newOptions(assign(4, strings.Repeat("long", 100)), assign(40, "a"), assign(44, "same")),
			push(schema.RootOptions, assign(4, "b"), assign(40, strings.Repeat("c", 70000)), assign(44, "size")),
		},
		options(`"game_id":"b","custom_random_map_file":"size","modded_dataset_title":"` + strings.Repeat("c", 70000) + `"`),
	},
	"zero values are left out": {
		patches{
			newOptions(assign(0, true), assign(4, "id"), assign(20, int32(9)), assign(37, float32(2))),
			push(schema.RootOptions, assign(0, false), assign(4, ""), assign(20, int32(0)), assign(37, float32(0))),
		},
		options(),
	},

	// Children
	"one field number has a different type in each sibling model": {
		patches{newWorld(
			createKey(entities, schema.Dopple, 1, assign(22, int8(5)), assign(23, uint8(6))),
			createKey(entities, schema.Missile, 2, assign(22, int32(70000)), assign(23, true)),
			createKey(entities, schema.Building, 3, assign(22, int32(-9)), create(23, actionModel)))},
		world(`"entities":{"1":{"$model":10,"doppled_player_id":5,"map_drawlevel":6},"2":{"$model":13,"fired_from_id":70000,"is_primary":true},` +
			`"3":{"$model":14,"linked_owner_id":-9,"current_production_queue_action":{"$model":22}}}`),
	},
	"create field drops the old child": {
		patches{newWorld(unit(4, create(currentAction, gatherModel, assign(2, int32(8)), assign(7, int32(9))), create(currentAction, actionModel, assign(1, uint8(3)))))},
		world(`"entities":{"4":{"$model":12,"current_action":{"$model":22,"state":3}}}`),
	},
	"reset field needs no child": {
		patches{newWorld(unit(4, reset(schema.EntityOwnMaster), create(currentAction, actionModel), reset(currentAction), reset(currentAction), health(2)))},
		world(`"entities":{"4":{"$model":12,"hp":2}}`),
	},
	"reset field drops a whole subtree": {patches{newWorld(unit(4), threeTiles), newOptions(), reset(schema.RootWorld)}, options()},
	"a new world leaves the options alone": {
		patches{newOptions(assign(20, int32(25))), newWorld(unit(4), threeNumbers), newWorld(unit(5))},
		options(`"population_limit":25`) + "," + world(`"entities":{"5":{"$model":12}}`),
	},
	"each pop returns one level": {
		patches{
			newWorld(unit(4, create(currentAction, gatherModel))),
			inWorld(pushKey(entities, 4, push(currentAction, assign(0, int16(11))), assign(0, int32(22))), assign(0, uint32(33))),
		},
		world(`"time":33,"entities":{"4":{"$model":12,"id":22,"current_action":{"$model":25,"type":11}}}`),
	},
	"a container takes any model": {
		patches{newWorld(createKey(entities, schema.Tile, 1, terrain(7)), resize(tiles, 1), createKey(tiles, schema.Entity, 0, health(8)))},
		world(`"entities":{"1":{"$model":3,"terrain_type":7}},"map_tiles":[{"$model":9,"hp":8}]`),
	},

	// Maps
	"keys are any i32": {
		patches{newWorld(unit(math.MaxInt32), unit(0), unit(-40), unit(math.MinInt32)), inWorld(pushKey(entities, -40, health(1)))},
		world(`"entities":{"-2147483648":{"$model":12},"-40":{"$model":12,"hp":1},"0":{"$model":12},"2147483647":{"$model":12}}`),
	},
	"create key drops the old entry":   {patches{newWorld(unit(6, health(9)), createKey(entities, schema.Building, 6))}, world(`"entities":{"6":{"$model":14}}`)},
	"reset key deletes one entry":      {patches{newWorld(unit(6), unit(7), resetKey(entities, 6))}, world(`"entities":{"7":{"$model":12}}`)},
	"reset key deletes the last entry": {patches{newWorld(unit(6)), inWorld(resetKey(entities, 6))}, world()},
	"a deleted key can be used again":  {patches{newWorld(unit(6, health(9)), resetKey(entities, 6), unit(6))}, world(`"entities":{"6":{"$model":12}}`)},

	// Lists of values
	"numbers: assign":                {patches{newWorld(threeNumbers, assignKey(sight, 1, uint32(9)))}, world(`"unified_visible_map":[1,9,3]`)},
	"numbers: shrink and grow":       {patches{newWorld(threeNumbers, resize(sight, 1), resize(sight, 4))}, world(`"unified_visible_map":[1,0,0,0]`)},
	"numbers: resize to same length": {patches{newWorld(threeNumbers, resize(sight, 3))}, world(`"unified_visible_map":[1,2,3]`)},
	"numbers: insert": {
		patches{newWorld(threeNumbers, insert(sight, 3, uint32(7)), insert(sight, 2, uint32(8)), insert(sight, 0, uint32(9)))},
		world(`"unified_visible_map":[9,1,2,8,3,7]`),
	},
	"numbers: insert into an empty list": {patches{newWorld(insert(sight, 0, uint32(7)))}, world(`"unified_visible_map":[7]`)},
	"numbers: remove both ends and grow": {patches{newWorld(threeNumbers, remove(sight, 2), remove(sight, 0), resize(sight, 3))}, world(`"unified_visible_map":[2,0,0]`)},
	"numbers: remove all":                {patches{newWorld(threeNumbers, remove(sight, 1), remove(sight, 1), remove(sight, 0))}, world()},
	"numbers: swap":                      {patches{newWorld(threeNumbers, swap(sight, 2, 0), swap(sight, 1, 1))}, world(`"unified_visible_map":[3,2,1]`)},
	"strings: every list action": {
		patches{newWorld(resize(labels, 3), assignKey(labels, 0, "dust"), insert(labels, 1, "smoke"), swap(labels, 0, 3), remove(labels, 2))},
		world(`"particle_definition_names":["","smoke","dust"]`),
	},

	// Lists that a resize fills
	"tiles: grow":                      {patches{newWorld(threeTiles), inWorld(resize(tiles, 5), pushKey(tiles, 4, terrain(9)))}, world(tileList(1, 2, 3, 0, 9))},
	"tiles: shrink and grow":           {patches{newWorld(threeTiles, resize(tiles, 2), resize(tiles, 3))}, world(tileList(1, 2, 0))},
	"tiles: empty and grow":            {patches{newWorld(threeTiles, resize(tiles, 0)), inWorld(resize(tiles, 2))}, world(tileList(0, 0))},
	"tiles: only new slots are filled": {patches{newWorld(threeTiles, resetKey(tiles, 1), resize(tiles, 4))}, world(tileList(1, empty, 3, 0))},
	"tiles: every list action": {
		patches{newWorld(threeTiles, createInsert(tiles, schema.Tile, 1, terrain(8)), createKey(tiles, schema.Tile, 3), swap(tiles, 0, 2), resetKey(tiles, 2), remove(tiles, 0))},
		world(tileList(8, empty, 0)),
	},

	// Lists that a resize leaves empty
	"objects: grow":            {patches{newOptions(threeSlots, resize(slots, 5))}, options(slotList(1, 2, 3, empty, empty))},
	"objects: shrink and grow": {patches{newOptions(threeSlots, resize(slots, 1), resize(slots, 3))}, options(slotList(1, empty, empty))},
	"objects: insert": {
		patches{newOptions(threeSlots, createInsert(slots, schema.LobbySlot, 3, team(7)), createInsert(slots, schema.LobbySlot, 0, team(8)))},
		options(slotList(8, 1, 2, 3, 7)),
	},
	"objects: remove both ends and grow": {patches{newOptions(threeSlots, remove(slots, 0), remove(slots, 1), resize(slots, 2))}, options(slotList(2, empty))},
	"objects: reset key keeps the slot":  {patches{newOptions(threeSlots, resetKey(slots, 2), resetKey(slots, 2))}, options(slotList(1, 2, empty))},
	"objects: empty slots move too": {
		patches{newOptions(threeSlots, resize(slots, 5), swap(slots, 0, 4), remove(slots, 3), pushKey(slots, 3, team(9)))},
		options(slotList(empty, 2, 3, 9)),
	},
}

func TestValidVectors(t *testing.T) {
	for _, version := range builtInSchemas {
		for name, vector := range validVectors {
			t.Run(version+"/"+name, func(t *testing.T) {
				m := machineAfter(t, version, vector.patches...)
				checkState(t, m, vector.want)
				checkRestores(t, m, machineAfter(t, version))
			})
		}
	}
}

// invalidVectors run inside a world with entity 4, three numbers, and tiles of
// which the second is an empty slot. The instructions in before must succeed.
var invalidVectors = map[string]struct {
	before, bad []byte
	want        error
}{
	"action below the first": {nil, []byte{0, 0}, patch.ErrAction},
	"action above the last":  {nil, []byte{15, 0}, patch.ErrAction},

	"field that no model has":  {nil, assign(254, uint8(1)), patch.ErrField},
	"field of a child model":   {enterEntity, assign(schema.BuildingBuilt, true), patch.ErrField},
	"field of a sibling model": {written(func(w *patch.Writer) { w.CreateKey(entities, schema.Missile, 5) }), assign(24, int32(1)), patch.ErrField},

	"create field of an unknown model":  {enterEntity, create(currentAction, 222), patch.ErrModel},
	"create key of an unknown model":    {nil, createKey(entities, 222, 5), patch.ErrModel},
	"create insert of an unknown model": {nil, createInsert(tiles, 222, 0), patch.ErrModel},

	"push a field with no child": {enterEntity, push(currentAction), patch.ErrNoObject},
	"push a missing key":         {nil, pushKey(entities, 5), patch.ErrNoObject},
	"push a deleted key":         {resetKey(entities, 4), pushKey(entities, 4), patch.ErrNoObject},
	"push an empty slot":         {nil, pushKey(tiles, 1), patch.ErrNoObject},
	"reset a missing key":        {nil, resetKey(entities, -4), patch.ErrNoObject},

	"assign after the end":         {nil, assignKey(sight, 3, uint32(1)), patch.ErrIndex},
	"assign before the start":      {nil, assignKey(sight, -1, uint32(1)), patch.ErrIndex},
	"push after the end":           {nil, pushKey(tiles, 3), patch.ErrIndex},
	"create after the end":         {nil, createKey(tiles, schema.Tile, 3), patch.ErrIndex},
	"reset after the end":          {nil, resetKey(tiles, 3), patch.ErrIndex},
	"insert with a gap":            {nil, insert(sight, 4, uint32(1)), patch.ErrIndex},
	"insert before the start":      {nil, insert(sight, -1, uint32(1)), patch.ErrIndex},
	"create insert with a gap":     {nil, createInsert(tiles, schema.Tile, 4), patch.ErrIndex},
	"remove after the end":         {nil, remove(sight, 3), patch.ErrIndex},
	"remove before the start":      {nil, remove(tiles, -2), patch.ErrIndex},
	"swap with a bad first index":  {nil, swap(sight, 3, 0), patch.ErrIndex},
	"swap with a bad second index": {nil, swap(tiles, 0, 3), patch.ErrIndex},
	"resize below zero":            {nil, resize(tiles, -3), patch.ErrIndex},

	"assign field to a list":   {nil, assign(sight, uint32(1)), patch.ErrKind},
	"assign field to a child":  {enterEntity, assign(currentAction, uint8(1)), patch.ErrKind},
	"push field on a value":    {nil, push(schema.WorldTime), patch.ErrKind},
	"create field on a map":    {nil, create(entities, schema.Entity), patch.ErrKind},
	"assign key among objects": {nil, assignKey(tiles, 0, uint8(1)), patch.ErrKind},
	"create key among values":  {nil, createKey(sight, schema.Tile, 0), patch.ErrKind},
	"resize a value":           {nil, resize(schema.WorldTime, 1), patch.ErrKind},
}

var enterEntity = written(func(w *patch.Writer) { w.PushKey(entities, 4) })

// checkFault also checks that the bad instruction changes nothing, and that those before it stay applied.
func checkFault(t *testing.T, version string, before, bad []byte, want error) {
	t.Helper()
	setup := newWorld(unit(4), threeNumbers, threeTiles, resetKey(tiles, 1))
	before = slices.Concat(written(func(w *patch.Writer) { w.Push(schema.RootWorld) }), assign(schema.WorldTime, uint32(77)), before)
	m := machineAfter(t, version, setup)
	err := m.Apply(slices.Concat(before, bad))
	if fault, ok := errors.AsType[*patch.Fault](err); !ok || !errors.Is(err, want) || fault.Offset != len(before) {
		t.Errorf("%x: got %v, want %v at byte %d", bad, err, want, len(before))
	}
	stopped := machineAfter(t, version, setup)
	if err := stopped.Apply(before); !errors.Is(err, patch.ErrStack) {
		t.Fatalf("a patch that leaves the world open gives %v", err)
	}
	if got, want := string(state(m)), string(state(stopped)); got != want || !strings.Contains(got, `"time":77`) {
		t.Errorf("%x: the state is %s, want %s", bad, got, want)
	}
}

func TestInvalidVectors(t *testing.T) {
	for _, version := range builtInSchemas {
		for name, vector := range invalidVectors {
			t.Run(version+"/"+name, func(t *testing.T) { checkFault(t, version, vector.before, vector.bad, vector.want) })
		}
	}
}

func TestEveryInstructionCutAtEveryByte(t *testing.T) {
	withoutPop := func(data []byte) []byte { return data[:len(data)-1] }
	for _, c := range []struct{ before, whole []byte }{
		{nil, assign(schema.WorldWidth, int32(1))},
		{enterEntity, withoutPop(push(currentAction))},
		{enterEntity, withoutPop(create(currentAction, actionModel))},
		{enterEntity, reset(currentAction)},
		{nil, assignKey(sight, 0, uint32(1))},
		{nil, withoutPop(pushKey(entities, 4))},
		{nil, withoutPop(unit(5))},
		{nil, resetKey(entities, 4)},
		{nil, insert(labels, 0, "smoke")},
		{nil, withoutPop(createInsert(tiles, schema.Tile, 0))},
		{nil, remove(sight, 0)},
		{nil, swap(sight, 0, 1)},
		{nil, resize(sight, 1)},
	} {
		for size := 1; size < len(c.whole); size++ {
			checkFault(t, schema.Default, c.before, c.whole[:size], patch.ErrTruncated)
		}
	}
}
