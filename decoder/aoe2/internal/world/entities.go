package world

import (
	"maps"
	"slices"

	"hindsight/decoder/aoe2/internal/schema"
)

// readEntities looks at every entity, present or past. After a fresh snapshot
// it cannot be known when or why one died, so that is no news.
func (w *Watcher) readEntities(fresh bool) {
	entities := w.world.Get(schema.WorldEntities)
	known := slices.AppendSeq(slices.Collect(maps.Keys(w.units.byID)), maps.Keys(w.scenery.standing))
	slices.Sort(known)
	for _, id := range known {
		if entities.At(id) == nil {
			w.readEntity(id, fresh)
		}
	}
	for id := range entities.All() {
		w.readEntity(id, fresh)
	}
	if fresh {
		w.units.hurry()
	}
}

func (w *Watcher) readEntity(id int32, fresh bool) {
	entity := w.world.Get(schema.WorldEntities).At(id)
	body := BodyOf(entity)
	u := w.units.byID[id]
	present := u != nil && !u.gone
	if !present || !body.Class.Moves() {
		w.scenery.read(id, body, w.t)
	}
	if body.Class != Absent && (!present || u.Type != body.Type) {
		w.types.note(body, entity, masterOf(w.world, entity))
	}
	if !body.Class.Moves() {
		if present {
			w.units.remove(u)
		}
		return
	}
	if present && !fresh && u.Alive && !body.Alive && u.Class.Mortal() {
		w.news.Died = append(w.news.Died, id)
	}
	if u == nil {
		u = w.units.add(id)
	}
	master := masterOf(w.world, entity)
	w.units.update(u, look{body, w.players.team(body.Owner), master.Number(schema.MasterHP)})
}
