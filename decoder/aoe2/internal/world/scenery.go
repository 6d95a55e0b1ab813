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
	items    []sceneryItem
	standing map[int32]int // places in items, by id
	fallen   map[int32]int // the same, for those that went in the last frame
}

// find knows an item until the frame after it has gone.
func (s *scenery) find(id int32) Body {
	at, found := s.standing[id]
	if !found {
		at, found = s.fallen[id]
	}
	if !found {
		return Body{}
	}
	return Body{Class: Scenery, Type: s.items[at].Type, X: s.items[at].X, Y: s.items[at].Y}
}

func (s *scenery) read(id int32, body Body, t timeline.Time) {
	var place *timeline.Point
	if body.Class == Scenery {
		place = body.Place()
	}
	if at, standing := s.standing[id]; standing {
		item := &s.items[at]
		if place != nil && item.Type == body.Type && item.X == place.X && item.Y == place.Y {
			return
		}
		item.Until = new(t)
		delete(s.standing, id)
		if s.fallen == nil {
			s.fallen = map[int32]int{}
		}
		s.fallen[id] = at
	}
	if place != nil {
		s.standing[id] = len(s.items)
		s.items = append(s.items, sceneryItem{ID: id, Type: body.Type, X: place.X, Y: place.Y, From: t})
	}
}

// weight is about what the items and their JSON take.
func (s *scenery) weight() int64 { return 128 * int64(len(s.items)) }

// types describes each type of entity that has been on the map.
type types map[int32]*entityType

type entityType struct {
	Name     string  `json:"name"`
	Class    string  `json:"class"`
	Size     float64 `json:"size,omitempty"` // of the footprint, in tiles
	Resource string  `json:"resource,omitempty"`
}

var classNames = [...]string{Scenery: "other", Unit: "unit", Building: "building", Projectile: "projectile", Other: "other"}

func (ts types) note(body Body, entity, master *patch.Node) {
	t := ts[body.Type]
	if t == nil {
		t = &entityType{Name: names.Unit(body.Type), Class: classNames[body.Class]}
		ts[body.Type] = t
	}
	if size := 2 * master.Number(schema.MasterRadius); size > 0 && finite(size) {
		t.Size = rounded(size)
	}
	// A player's unit only carries what it holds.
	if t.Resource == "" && body.Owner == gaia && entity.Number(schema.EntityHeldAmount) > 0 {
		t.Resource = names.Resource(entity.Int(schema.EntityHeldType))
	}
	if t.Resource != "" && body.Class == Scenery && t.Class == "other" {
		t.Class = "resource"
	}
}
