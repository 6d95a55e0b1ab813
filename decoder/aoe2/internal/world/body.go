package world

import (
	"math"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// Class is what part an entity of the game plays on the map.
type Class uint8

// The classes. Those from Unit on are entities of the timeline.
const (
	Absent  Class = iota // gone, or only a memory under the fog
	Scenery              // Gaia's still things, such as trees and mines
	Unit
	Building
	Projectile
	Other // a player's still things, such as rubble
)

// Moves tells whether the class belongs in the frames.
func (c Class) Moves() bool { return c >= Unit }

// Mortal tells whether the end of one counts as a kill.
func (c Class) Mortal() bool { return c == Unit || c == Building }

const gaia = 0

// Body is what is shown of one entity.
type Body struct {
	Class        Class
	Owner, Type  int32
	X, Y, HP     float64
	Alive, Built bool
}

// BodyOf reads an entity, which may be nil.
func BodyOf(entity *patch.Node) Body {
	if !entity.Is(schema.Entity) || entity.Is(schema.Dopple) || entity.Number(schema.EntityIsDopple) != 0 {
		return Body{}
	}
	b := Body{
		Owner: entity.Int(schema.EntityOwner),
		Type:  entity.Int(schema.EntityType),
		X:     entity.Number(schema.EntityX),
		Y:     entity.Number(schema.EntityY),
		HP:    entity.Number(schema.EntityHP),
	}
	switch {
	case entity.Is(schema.Building):
		b.Class, b.Built = Building, entity.Number(schema.BuildingBuilt) != 0
	case entity.Is(schema.Missile):
		b.Class = Projectile
	case entity.Is(schema.Actor):
		b.Class = Unit
	case b.Owner == gaia:
		b.Class = Scenery
	default:
		b.Class = Other
	}
	spent := b.HP <= 0 && (b.Class == Unit || b.Built) // a foundation or an arrow needs no health
	b.Alive = entity.Int(schema.EntityState) <= schema.StateAlive && !spent
	return b
}

// Place returns where the body is, or nil if that is not a finite place.
func (b Body) Place() *timeline.Point {
	if b.Class == Absent || !finite(b.X) || !finite(b.Y) {
		return nil
	}
	return &timeline.Point{X: rounded(b.X), Y: rounded(b.Y)}
}

func finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func rounded(n float64) float64 { return math.Round(n*100) / 100 }
