package aoe2_test

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"hindsight/decoder/samples"
	"hindsight/decoder/timeline"
)

type sampleEntity struct {
	ID    int32
	Model int     `json:"$model"`
	Type  int32   `json:"master_id"`
	Owner int     `json:"owner_id"`
	X     float64 `json:"world_x"`
	Y     float64 `json:"world_y"`
	HP    float64
}

type sampleCheckpoint struct {
	Frame   int
	Time    int64
	ByModel map[int]int `json:"entities_by_model"`
	Owners  map[int]struct {
		HP float64 `json:"hp_sum"`
	}
	Players  map[int]map[string]float64
	Entities map[string]*sampleEntity
}

func TestSamplesReachTheStatesOfTheReferencePatcher(t *testing.T) {
	var expected struct {
		Files map[string]struct {
			Frames           int
			Truncated        bool
			Snapshots        []int `json:"snapshot_frames"`
			Events, Commands map[string]int
			Checkpoints      []sampleCheckpoint
		}
	}
	must(t, json.Unmarshal(samples.Read(t, "replays/aoe2/expected.json"), &expected))
	for name, want := range expected.Files {
		t.Run(name, func(t *testing.T) {
			longTest(t)
			d := decode(t, samples.Read(t, "replays/aoe2/"+name))
			same(t, "frames", d.PacketCount, want.Frames)
			same(t, "partial", d.Partial, want.Truncated)
			same(t, "share applied", d.Report.Understood, 1)
			var snapshots []int
			for _, p := range d.AllPackets {
				if p.Name == "snapshot" {
					snapshots = append(snapshots, p.Seq)
				}
			}
			same(t, "snapshots", snapshots, want.Snapshots)
			for kind, referenceName := range map[string]string{"kill": "EntityKilled", "damage": "Damage", "chat": "PlayerChat", "tribute": "Tribute"} {
				same(t, kind, len(d.eventsOf(kind)), want.Events[referenceName])
			}
			same(t, "research and ages", len(d.eventsOf("research"))+len(d.eventsOf("age")), want.Events["NotificationResearchDone"])
			commands, wantCommands := map[string]int{}, map[string]int{}
			for _, c := range d.Commands {
				commands[strings.ReplaceAll(c.Kind, "_", "")]++
			}
			for kind, count := range want.Commands {
				wantCommands[strings.ToLower(kind)] = count
			}
			same(t, "commands", commands, wantCommands)
			for _, point := range want.Checkpoints {
				checkEntities(d, point)
				checkPlayers(d, point)
			}
		})
	}
}

func checkEntities(d decoded, want sampleCheckpoint) {
	t := d.AllPackets[want.Frame].T
	same(d.t, "time", view[int64](d, "tree", timeline.Query{T: t, Path: "world.time"}), want.Time)
	entities := view[map[int32]sampleEntity](d, "tree", timeline.Query{T: t, Path: "world.entities"})
	byModel, hp := map[int]int{}, map[int]float64{}
	for _, e := range entities {
		byModel[e.Model]++
		hp[e.Owner] += e.HP
	}
	same(d.t, "entities by model", byModel, want.ByModel)
	for owner, sums := range want.Owners {
		same(d.t, "hp", hp[owner], sums.HP)
	}
	drawn := d.entitiesAt(t)
	same(d.t, "entities drawn", len(drawn), want.ByModel[12]+want.ByModel[13]+want.ByModel[14])
	same(d.t, "scenery", len(sceneryAt(d, t)), want.ByModel[9])
	for name, unit := range want.Entities {
		if unit == nil {
			continue
		}
		got, inFrames := entities[unit.ID], drawn[unit.ID]
		same(d.t, name, []any{got.Type, got.X, got.Y, got.HP}, []any{unit.Type, unit.X, unit.Y, unit.HP})
		if place := inFrames.Place(); place == nil || math.Hypot(place.X-unit.X, place.Y-unit.Y) > 0.3 {
			d.t.Errorf("%s is drawn at %v, want %v, %v", name, place, unit.X, unit.Y)
		}
	}
}

func checkPlayers(d decoded, want sampleCheckpoint) {
	t := d.AllPackets[want.Frame].T
	for player, figures := range want.Players {
		got := view[map[string]float64](d, "tree", timeline.Query{T: t, Path: "world.players." + strconv.Itoa(player) + ".attributes"})
		fog := view[struct{ Tiles string }](d, "fog", timeline.Query{T: t, Player: timeline.Some(player)}).Tiles
		got["visible_tiles"] = float64(strings.Count(fog, "2"))
		got["explored_tiles"] = float64(len(fog) - strings.Count(fog, "0"))
		for name, value := range figures {
			same(d.t, name, got[name], value)
		}
	}
}

func sceneryAt(d decoded, t timeline.Time) (ids []int32) {
	type item struct {
		ID    int32
		From  timeline.Time
		Until *timeline.Time
	}
	for _, i := range view[struct{ Items []item }](d, "scenery", timeline.Query{}).Items {
		if i.From <= t && (i.Until == nil || t < *i.Until) {
			ids = append(ids, i.ID)
		}
	}
	return ids
}
