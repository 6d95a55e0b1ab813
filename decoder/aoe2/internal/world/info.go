package world

import (
	"math"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// Class is the kind of an entity, as far as the viewer is concerned.
type Class uint8

// The classes. Those from Unit on are entities of the timeline.
const (
	Absent  Class = iota // removed, or only a player's last view of something now under the fog
	Scenery              // Gaia's static objects, such as trees and mines
	Unit
	Building
	Projectile
	Other // a player's static objects, such as rubble
)

// InFrames tells whether the class belongs in the frames.
func (c Class) InFrames() bool { return c >= Unit }

// Killable tells whether the death of such an entity counts as a kill.
func (c Class) Killable() bool { return c == Unit || c == Building }

const gaia = 0

// EntityInfo holds the fields of an entity that Hindsight uses.
type EntityInfo struct {
	Class        Class
	Owner, Type  int32
	X, Y, HP     float64
	Alive, Built bool
}

// InfoOf reads an entity, which may be nil.
func InfoOf(entity *patch.Node) EntityInfo {
	if !entity.Is(schema.Entity) || entity.Is(schema.Dopple) || entity.Number(schema.EntityIsDopple) != 0 {
		return EntityInfo{}
	}
	info := EntityInfo{
		Owner: entity.Int(schema.EntityOwner),
		Type:  entity.Int(schema.EntityType),
		X:     entity.Number(schema.EntityX),
		Y:     entity.Number(schema.EntityY),
		HP:    entity.Number(schema.EntityHP),
	}
	switch {
	case entity.Is(schema.Building):
		info.Class, info.Built = Building, entity.Number(schema.BuildingBuilt) != 0
	case entity.Is(schema.Missile):
		info.Class = Projectile
	case entity.Is(schema.ActionEntity):
		info.Class = Unit
	case info.Owner == gaia:
		info.Class = Scenery
	default:
		info.Class = Other
	}
	noHealth := info.HP <= 0 && (info.Class == Unit || info.Built) // a foundation or an arrow is alive with no health
	info.Alive = entity.Int(schema.EntityState) <= schema.StateAlive && !noHealth
	return info
}

// Place returns the entity's position, or nil if it is absent or not finite.
func (info EntityInfo) Place() *timeline.Point {
	if info.Class == Absent || !Finite(info.X) || !Finite(info.Y) {
		return nil
	}
	return &timeline.Point{X: rounded(info.X), Y: rounded(info.Y)}
}

// Finite is false for NaN and the infinities.
func Finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func rounded(n float64) float64 { return math.Round(n*100) / 100 }
