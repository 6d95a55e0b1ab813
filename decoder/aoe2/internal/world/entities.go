package world

import (
	"maps"
	"slices"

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
		w.units.flush()
	}
}

func (w *Watcher) readEntity(id int32, reason readReason) {
	entity := w.world.Get(schema.WorldEntities).At(id)
	info := InfoOf(entity)
	u := w.units.byID[id]
	present := u != nil
	if !present || !info.Class.InFrames() {
		w.scenery.read(id, info, w.t)
	}
	if info.Class != Absent && (!present || u.Type != info.Type) {
		w.types.add(info, entity, w.masters.of(w.world, entity))
	}
	if !info.Class.InFrames() {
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
	// Finding the master is slow. It can be skipped, because a change to a shared master
	// causes a rescan.
	maxHP, hasOwnMaster := u.maxHP, entity.Get(schema.EntityOwnMaster) != nil
	if reason != afterTouch || !present || u.Type != info.Type || u.Owner != info.Owner || hasOwnMaster || u.hasOwnMaster {
		maxHP, u.hasOwnMaster = w.masters.of(w.world, entity).Number(schema.MasterHP), hasOwnMaster
	}
	w.units.update(u, unitState{info, w.players.team(info.Owner), maxHP}, !present)
}
