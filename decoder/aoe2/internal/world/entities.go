package world

import (
	"maps"
	"slices"

	"hindsight/decoder/aoe2/internal/schema"
)

// occasion is why an entity is read.
type occasion int

const (
	touched occasion = iota
	review           // of all entities, as something that they share has changed
	// After a snapshot it cannot be known when or why one died, so that is no news.
	snapshot
)

// readEntities looks at every entity that is there or was until now.
func (w *Watcher) readEntities(how occasion) {
	entities := w.world.Get(schema.WorldEntities)
	w.masters = masters{}
	known := slices.AppendSeq(slices.Collect(maps.Keys(w.units.byID)), maps.Keys(w.scenery.standing))
	slices.Sort(known)
	for _, id := range known {
		if entities.At(id) == nil {
			w.readEntity(id, how)
		}
	}
	for id := range entities.All() {
		w.readEntity(id, how)
	}
	// Copies shed the room of what has gone, which would slow down each later look.
	w.units.byID, w.scenery.standing = maps.Collect(maps.All(w.units.byID)), maps.Collect(maps.All(w.scenery.standing))
	if how == snapshot {
		w.units.hurry()
	}
}

func (w *Watcher) readEntity(id int32, how occasion) {
	entity := w.world.Get(schema.WorldEntities).At(id)
	body := BodyOf(entity)
	u := w.units.byID[id]
	present := u != nil
	if !present || !body.Class.Moves() {
		w.scenery.read(id, body, w.t)
	}
	if body.Class != Absent && (!present || u.Type != body.Type) {
		w.types.note(body, entity, w.masters.of(w.world, entity))
	}
	if !body.Class.Moves() {
		if present {
			w.units.remove(u)
		}
		return
	}
	if present && how != snapshot && u.Alive && !body.Alive && u.Class.Mortal() {
		w.news.Died = append(w.news.Died, id)
	}
	if !present {
		u = &unit{id: id}
	}
	// Finding the master is slow, and any change to a shared one brings a full look.
	maxHP, hasOwnMaster := u.maxHP, entity.Get(schema.EntityOwnMaster) != nil
	if how != touched || !present || u.Type != body.Type || u.Owner != body.Owner || hasOwnMaster || u.hasOwnMaster {
		maxHP, u.hasOwnMaster = w.masters.of(w.world, entity).Number(schema.MasterHP), hasOwnMaster
	}
	w.units.update(u, look{body, w.players.team(body.Owner), maxHP}, !present)
}
