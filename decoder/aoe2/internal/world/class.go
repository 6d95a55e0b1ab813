package world

import (
	"slices"

	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// Class is the kind of an entity, as far as the viewer is concerned.
type Class uint8

// The classes. Those from Unit on are entities of the timeline.
const (
	Absent  Class = iota // removed, or a shadow under the fog
	Scenery              // Gaia's static objects, such as trees and mines
	Hidden               // what players do not see as a thing: a part of a building, a flare or a marker for scripts
	Unit
	Building
	Projectile
	Other // a player's static objects, such as rubble
)

// InFrames tells whether the class belongs in the frames.
func (c Class) InFrames() bool { return c >= Unit }

// Killable tells whether the death of such an entity counts as a kill.
func (c Class) Killable() bool { return c == Unit || c == Building }

// Values of a master's `type`.
const (
	levelMarker   = 20 // this and below neither move nor decay
	levelMissile  = 60
	levelBuilding = 80
)

// Values of its `object_group`.
const (
	groupMisc          = 11
	groupMarker        = 30
	groupInvisible     = 38
	groupPackedSiege   = 51
	groupUnpackedSiege = 54
	groupExplosion     = 64
)

// The game's definitions do not set these types apart from other buildings, so they are listed by id.
var (
	carts = []int32{1808, 2412, 2413}
	// The roofs, posts and trophies of Town Centers, parts of pastures and moles, and buildings that only carry a bonus.
	parts = []int32{
		481, 482, 483, 611, 612, 613, 614, 615, 616, 618, 619, 620, 890, 2416, 1649, 1650, 1651, 1652, 1653,
		1890, 2078, 2079, 2080, 2425, 2426, 2427, 2428,
		888, 1118, 1640, 1641, 1642, 1643, 1644, 1645, 1693, 1694, 1695, 1696, 1700, 1758,
	}
)

// typeOf describes an entity by its master, or else by the table of types if that fits its model.
func typeOf(entity, master *patch.Node) (t names.Type, moves bool) {
	if level := master.Int(schema.MasterLevel); level != 0 {
		return names.Type{Level: level, Group: master.Int(schema.MasterGroup)}, master.Number(schema.MasterSpeed) > 0
	}
	id := entity.Int(schema.EntityType)
	t = names.TypeOf(id)
	if entity.Is(schema.Building) != (t.Level == levelBuilding) || entity.Is(schema.Missile) != (t.Level == levelMissile) ||
		entity.Is(schema.CombatEntity) != (t.Level >= levelMissile) {
		return names.Type{}, false
	}
	return t, slices.Contains(carts, id)
}

// classOf goes by the entity's model, except where its type says that the game uses that model for something else.
func classOf(world, entity *patch.Node) Class {
	t, moves := typeOf(entity, masterOf(world, entity))
	isBuilding := entity.Is(schema.Building)
	switch {
	case t.Group == groupMarker || t.Group == groupInvisible || t.Group == groupExplosion || t.Group == groupMisc && t.Level <= levelMarker:
		return Hidden
	case isBuilding && (wholeOf(world, entity) != 0 || slices.Contains(parts, entity.Int(schema.EntityType))):
		return Hidden
	case isBuilding && (moves || t.Group == groupPackedSiege || t.Group == groupUnpackedSiege):
		return Unit
	case isBuilding && t.Group != groupMisc: // those are dead farms
		return Building
	case entity.Is(schema.Missile):
		return Projectile
	case entity.Is(schema.ActionEntity) && !isBuilding:
		return Unit
	case entity.Int(schema.EntityOwner) == gaia:
		return Scenery
	}
	return Other
}

// wholeOf returns the id of the building that another is linked to, or 0. No real recording has shown what
// the link means, so it counts only if it leads to a building of the same owner that is no part itself.
func wholeOf(world, building *patch.Node) int32 {
	id := building.Int(schema.BuildingPartOf)
	if id <= 0 || !building.Is(schema.Building) {
		return 0
	}
	whole := world.Get(schema.WorldEntities).At(id)
	linksOn := whole.Int(schema.BuildingPartOf) > 0 && whole.Int(schema.BuildingPartOf) != id
	if !whole.Is(schema.Building) || whole == building || linksOn || whole.Int(schema.EntityOwner) != building.Int(schema.EntityOwner) ||
		slices.Contains(parts, whole.Int(schema.EntityType)) {
		return 0
	}
	return id
}
