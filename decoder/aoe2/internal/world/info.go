package world

import (
	"math"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

const gaia = 0

// EntityInfo holds the fields of an entity that Hindsight uses.
type EntityInfo struct {
	Class        Class
	Owner, Type  int32
	X, Y, HP     float64
	Alive, Built bool
}

// InfoOf reads an entity of a world. It may be nil.
func InfoOf(world, entity *patch.Node) EntityInfo {
	if !entity.Is(schema.Entity) || isShadow(entity) {
		return EntityInfo{}
	}
	info := EntityInfo{
		Class: classOf(world, entity),
		Owner: entity.Int(schema.EntityOwner),
		Type:  entity.Int(schema.EntityType),
		X:     entity.Number(schema.EntityX),
		Y:     entity.Number(schema.EntityY),
		HP:    entity.Number(schema.EntityHP),
	}
	info.Built = info.Class == Building && entity.Number(schema.BuildingBuilt) != 0
	noHealth := info.HP <= 0 && (info.Class == Unit || info.Built) // a foundation or an arrow is alive with no health
	info.Alive = entity.Int(schema.EntityState) <= schema.StateAlive && !noHealth
	return info
}

// isShadow tells whether an entity is only a player's last view of something now under the fog.
func isShadow(entity *patch.Node) bool {
	return entity.Is(schema.Dopple) || entity.Number(schema.EntityIsDopple) != 0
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
