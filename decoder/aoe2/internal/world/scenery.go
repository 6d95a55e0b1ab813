package world

import (
	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// sceneryItem is there from From up to, but not including, Until.
type sceneryItem struct {
	ID    int32          `json:"id"`
	Type  int32          `json:"type"`
	X     float64        `json:"x"`
	Y     float64        `json:"y"`
	From  timeline.Time  `json:"from"`
	Until *timeline.Time `json:"until"`
}

// scenery is sent once for the whole recording, which keeps it out of each seek.
type scenery struct {
	items       []sceneryItem
	present     map[int32]int // indexes into items, by id
	justRemoved map[int32]int // the same, for items removed in the last frame
}

// find returns an item that is present or was removed in the last frame.
func (s *scenery) find(id int32) EntityInfo {
	at, found := s.present[id]
	if !found {
		at, found = s.justRemoved[id]
	}
	if !found {
		return EntityInfo{}
	}
	return EntityInfo{Class: Scenery, Type: s.items[at].Type, X: s.items[at].X, Y: s.items[at].Y}
}

func (s *scenery) read(id int32, info EntityInfo, t timeline.Time) {
	var place *timeline.Point
	if info.Class == Scenery {
		place = info.Place()
	}
	if at, present := s.present[id]; present {
		item := &s.items[at]
		if place != nil && item.Type == info.Type && item.X == place.X && item.Y == place.Y {
			return
		}
		item.Until = new(t)
		delete(s.present, id)
		if s.justRemoved == nil {
			s.justRemoved = map[int32]int{}
		}
		s.justRemoved[id] = at
	}
	if place != nil {
		s.present[id] = len(s.items)
		s.items = append(s.items, sceneryItem{ID: id, Type: info.Type, X: place.X, Y: place.Y, From: t})
	}
}

// memorySize estimates the bytes that the items and their JSON take.
func (s *scenery) memorySize() int64 { return 128 * int64(len(s.items)) }

// types describes each type of entity that has been on the map.
type types map[int32]*entityType

type entityType struct {
	Name     string  `json:"name"`
	Class    string  `json:"class"`
	Size     float64 `json:"size,omitempty"` // of the footprint, in tiles
	Resource string  `json:"resource,omitempty"`
	Group    *int32  `json:"group,omitempty"`
}

var classNames = [...]string{Scenery: "other", Unit: "unit", Building: "building", Projectile: "projectile", Other: "other"}

func (ts types) add(info EntityInfo, entity, master *patch.Node) {
	t := ts[info.Type]
	if t == nil {
		t = &entityType{Name: names.Unit(info.Type), Class: classNames[info.Class]}
		if known, _ := typeOf(entity, master); known.Level != 0 {
			t.Group = &known.Group
		}
		ts[info.Type] = t
	}
	if size := 2 * master.Number(schema.MasterRadius); size > 0 && Finite(size) {
		t.Size = rounded(size)
	}
	// A player's unit that carries a resource is not a source of it.
	if t.Resource == "" && info.Owner == gaia && entity.Number(schema.EntityHeldAmount) > 0 {
		t.Resource = names.Resource(entity.Int(schema.EntityHeldType))
	}
	if t.Resource != "" && info.Class == Scenery && t.Class == "other" {
		t.Class = "resource"
	}
}
