package aoe2_test

import (
	"math"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/samples"
	"hindsight/decoder/timeline"
)

type typeTable struct {
	Types map[int]struct{ Name, Class string }
}

func TestARealGamesTypes(t *testing.T) {
	d := decode(t, samples.Read(t, "replays/more/aoe2_real-types.u32.bin"))
	types, counts := view[typeTable](d, "types", timeline.Query{}).Types, map[string]int{}
	for _, entity := range d.entitiesAt(d.End) {
		id, _ := entity.Get(timeline.Type)
		counts[types[int(id)].Name+", "+types[int(id)].Class]++
	}
	for what, want := range map[string]int{
		"Town Center, building": 6, "Town Center (foundation), building": 4, "Trebuchet, unit": 6, "Mule Cart, unit": 6, "Dead Farm, other": 85, "Flare, other": 0,
	} {
		same(t, what, counts[what], want)
	}
	for id, entityType := range types {
		if strings.HasPrefix(entityType.Name, "Type ") || strings.Contains(entityType.Name, "PLACEHOLDER") {
			t.Errorf("type %d is on the map as %q", id, entityType.Name)
		}
	}
	same(t, "scenery", len(sceneryAt(d, d.End)), 2417)
	same(t, "the tree", len(view[map[string]any](d, "tree", timeline.Query{T: d.End, Path: "world.entities", Depth: 1})), 7397)
	same(t, "map", d.Map.Name, "KotD")
}

func TestTheMasterComesBeforeTheTableOfTypes(t *testing.T) {
	master := func(id int32, group int16, speed float32) func(*patch.Writer) {
		return inPlayer(1, func(w *patch.Writer) {
			w.CreateKey(schema.PlayerMasters, schema.MasterBuilding, id)
			w.Assign(schema.MasterLevel, uint8(80))
			w.Assign(schema.MasterGroup, group)
			w.Assign(schema.MasterSpeed, speed)
		})
	}
	d := decode(t, varintFile(t, snapshot(0, master(331, 3, 0), master(9001, 51, 0), master(9002, 3, 0.8),
		create(20, schema.Building, 331, 1), create(21, schema.Building, 9001, 1), create(22, schema.Building, 9002, 1), create(23, schema.Building, 9003, 1))))
	types := view[typeTable](d, "types", timeline.Query{}).Types
	same(t, "classes", []string{types[331].Class, types[9001].Class, types[9002].Class, types[9003].Class}, []string{"building", "unit", "unit", "building"})
}

func TestATownCenterFallsOnce(t *testing.T) {
	const centre, listedPart, linkedPart = 20, 21, 22
	dying := func(id int32) func(*patch.Writer) { return set(id, schema.EntityState, uint8(schema.StateDying)) }
	blow := &cade.Event{Kind: &cade.Event_Damage{Damage: &cade.Damage{EntityId: linkedPart, AttackerId: archerID, Damage: 5, IsKillingBlow: true}}}
	d := decode(t, varintFile(t,
		snapshot(0, create(centre, schema.Building, 109, 1), create(listedPart, schema.Building, 618, 1),
			create(linkedPart, schema.Building, 9000, 1), set(linkedPart, schema.BuildingPartOf, int32(centre))),
		withEvents(delta(100, dying(centre), dying(listedPart), dying(linkedPart)), blow, killed(listedPart, archerID)),
		delta(200, drop(centre)), delta(300, set(linkedPart, schema.EntityHP, float32(0))),
		withEvents(delta(9000, drop(listedPart), drop(linkedPart)), killed(listedPart, -1)),
	))
	kills := d.eventsOf("kill")
	same(t, "entities", []int{len(d.entitiesAt(0)), len(d.entitiesAt(300))}, []int{3, 2})
	same(t, "kills", []any{len(kills), kills[0].Target, kills[0].Actor, d.eventsOf("damage")[0].Target}, []int{1, centre, archerID, centre})
}

func TestBuildingsThatLinkToEachOtherBothStay(t *testing.T) {
	d := decode(t, varintFile(t, snapshot(0, create(20, schema.Building, 9000, 1), create(21, schema.Building, 9000, 1),
		set(20, schema.BuildingPartOf, int32(21)), set(21, schema.BuildingPartOf, int32(20)))))
	same(t, "entities, with the archer and the villager", len(d.entitiesAt(0)), 4)
}

func TestABuildingUnderFogStaysAsLastSeen(t *testing.T) {
	const house, tile = 20, 1
	seenBy := func(players uint32) func(*patch.Writer) {
		return func(w *patch.Writer) { w.AssignKey(schema.WorldSight, tile, players) }
	}
	d := decode(t, varintFile(t,
		snapshot(0), delta(100, create(house, schema.Building, 70, 1)), delta(200, seenBy(1<<2)),
		delta(300, set(house, schema.EntityHP, float32(20))), delta(400, seenBy(0)),
		delta(500, set(house, schema.EntityHP, float32(9))), delta(600, drop(house)), delta(700, seenBy(1<<2)),
	))
	same(t, "the enemy", d.viewJSON("last-seen", timeline.Query{Player: timeline.Some(2)}), `{"items":[{"id":20,"from":0.1,"until":0.2,"was":null},`+
		`{"id":20,"from":0.5,"until":0.7,"was":{"type":70,"owner":1,"x":1.5,"y":0.5,"hp":20,"max_hp":0,"alive":true,"built":false}}]}`)
	same(t, "the owner", d.viewJSON("last-seen", timeline.Query{Player: timeline.Some(1)}), `{"items":[]}`)
}

func TestAPlayerWhoIsOnlyShadowsIsWarnedOf(t *testing.T) {
	shadow := []func(*patch.Writer){create(20, schema.Dopple, 70, 1), set(20, schema.DoppleOwner, int8(2))}
	same(t, "beside a unit", decode(t, varintFile(t, snapshot(0, shadow...))).Warnings, []string{})
	d := decode(t, varintFile(t, snapshot(0, append(shadow, drop(archerID))...)))
	same(t, "warnings", []any{len(d.Warnings), d.Partial}, []any{1, false})
	mentions(t, d.Warnings[0], "Sim Two", "--no-fog")
}

func TestFiguresAndHealthAreExactAtAnyTime(t *testing.T) {
	longTest(t)
	d := decode(t, samples.Read(t, "replays/aoe2/skirmish.varint.xz"))
	times := []timeline.Time{149_968, 344_955}
	for _, event := range append(d.eventsOf("age"), d.eventsOf("kill")[:20]...) {
		times = append(times, event.T-1, event.T)
	}
	series := view[struct{ Items []timeline.Series }](d, "series", timeline.Query{}).Items
	for _, at := range times {
		world := view[struct {
			Players  map[int32]struct{ Attributes map[string]float64 }
			Entities map[int32]struct{ HP float64 }
		}](d, "tree", timeline.Query{T: at, Path: "world"})
		for _, line := range series {
			shown := line.Points[0][1]
			for _, point := range line.Points {
				if point[0] <= at.Seconds() {
					shown = point[1]
				}
			}
			if exact := world.Players[*line.Player].Attributes[strings.Replace(line.Name, "age", "current_era", 1)]; line.Name != "score" && math.Round(shown) != math.Round(exact) {
				t.Errorf("at %v, %s of player %d is %v, want %v", at, line.Name, *line.Player, shown, exact)
			}
		}
		for id, entity := range d.entitiesAt(at) {
			if hp, _ := entity.Get(timeline.HP); math.Abs(hp-world.Entities[id].HP) > 0.01 {
				t.Errorf("at %v, entity %d has %v hp, want %v", at, id, hp, world.Entities[id].HP)
			}
		}
	}
}

func TestOrdersNameWhatTheyAreAbout(t *testing.T) {
	frame := delta(100)
	frame.Command = []*cade.Command{
		{Kind: &cade.Command_Research{Research: &cade.Research{TechId: 22}}},
		{Kind: &cade.Command_GiveAttribute2{GiveAttribute2: &cade.GiveAttribute2{AttrId: 3, AttrAmount: 200}}},
		{Kind: &cade.Command_GiveAttributesRge{GiveAttributesRge: &cade.GiveAttributesRge{AttrId: []int32{0, 1}, AttrAmount: []float32{5, 6}}}},
		{Kind: &cade.Command_MultiQueue{MultiQueue: &cade.MultiQueue{TrainId: 38}}},
	}
	var texts []string
	for _, command := range decode(t, varintFile(t, snapshot(0), frame)).Commands {
		texts = append(texts, command.Text)
	}
	same(t, "texts", texts, []string{"Loom", "200 gold", "5 food, 6 wood", "Knight"})
}
