package world

import (
	"cmp"
	"maps"
	"slices"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// readReason is why an entity is read.
type readReason int

const (
	afterTouch readReason = iota
	rescan                // of all entities, because a master or a team has changed
	// A snapshot does not show when or why an entity died, so no death is reported.
	afterSnapshot
)

// readEntities reads every entity in the state, and removes those that are gone.
func (w *Watcher) readEntities(reason readReason) {
	entities := w.world.Get(schema.WorldEntities)
	w.masters = masters{}
	known := slices.AppendSeq(slices.Collect(maps.Keys(w.units.byID)), maps.Keys(w.scenery.present))
	slices.Sort(known)
	for _, id := range known {
		if entities.At(id) == nil {
			w.readEntity(id, reason)
		}
	}
	for id := range entities.All() {
		w.readEntity(id, reason)
	}
	// Deleted keys slow down iteration over a Go map, and a copy has none.
	w.units.byID, w.scenery.present = maps.Collect(maps.All(w.units.byID)), maps.Collect(maps.All(w.scenery.present))
	if reason == afterSnapshot {
		w.lastSeen.forgetAll(w.t)
		w.units.flush()
	}
}

// infoFields are those of EntityInfo but for the position.
var infoFields = patch.FieldsOf(schema.EntityType, schema.EntityOwner, schema.EntityState, schema.EntityIsDopple,
	schema.EntityHP, schema.EntityOwnMaster, schema.BuildingBuilt, schema.BuildingPartOf)

// readMove is readEntity for most touches, which at most move a unit. It is false for any other.
func (w *Watcher) readMove(touch *patch.Touch) bool {
	if touch.Entered == nil || touch.Changed&infoFields != 0 {
		return false
	}
	u := w.units.find(touch.Key)
	if u == nil || u.node != touch.Entered || u.hasOwnMaster {
		return false
	}
	if touch.Changed&patch.FieldsOf(schema.EntityX, schema.EntityY) != 0 && u.Class.InFrames() {
		w.units.move(u, u.node.Number(schema.EntityX), u.node.Number(schema.EntityY))
	}
	return true
}

func (w *Watcher) readEntity(id int32, reason readReason) {
	entity := w.world.Get(schema.WorldEntities).At(id)
	info := InfoOf(w.world, entity)
	w.players.notePresence(entity, info)
	u := w.units.byID[id]
	// A part stays one when its building goes first.
	if u != nil && u.Class == Hidden && u.node == entity && u.Type == info.Type {
		info.Class = Hidden
	}
	present, followed := u != nil, info.Class >= Hidden
	if !present || !followed {
		w.scenery.read(id, info, w.t)
	}
	if info.Class != Absent && info.Class != Hidden && (!present || u.Type != info.Type) {
		w.types.add(info, entity, w.masters.of(w.world, entity))
	}
	if reason != afterSnapshot {
		w.noteUnseen(id, u, info)
	}
	if !followed {
		if present {
			w.units.remove(u)
		}
		return
	}
	if present && reason != afterSnapshot && u.Alive && !info.Alive && u.Class.Killable() {
		w.changes.Died = append(w.changes.Died, id)
	}
	if !present {
		u = &unit{id: id}
	}
	u.node, u.whole = entity, cmp.Or(wholeOf(w.world, entity), u.whole)
	// Finding the master is slow. It can be skipped, because a change to a shared master
	// causes a rescan.
	maxHP, hasOwnMaster := u.maxHP, entity.Get(schema.EntityOwnMaster) != nil
	if reason != afterTouch || !present || u.Type != info.Type || u.Owner != info.Owner || hasOwnMaster || u.hasOwnMaster {
		maxHP, u.hasOwnMaster = w.masters.of(w.world, entity).Number(schema.MasterHP), hasOwnMaster
	}
	w.units.update(u, unitState{info, w.players.team(info.Owner), maxHP}, !present)
}
