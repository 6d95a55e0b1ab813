// Package world reads the state tree as a game. It follows what each patch
// touched, and writes entities, scenery, terrain, fog and players' figures.
package world

import (
	"cmp"
	"errors"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/tilelog"
	"hindsight/decoder/timeline"
)

// Of returns the machine's World, or nil.
func Of(machine *patch.Machine) *patch.Node { return machine.Root().Get(schema.RootWorld) }

// News is what one frame changed that is worth telling.
type News struct {
	Died       []int32
	Researched []Progress // Value is a technology
	Aged       []Progress // Value is an age, counted from 0
}

// Progress is a step forward by one player.
type Progress struct{ Player, Value int32 }

// Watcher follows a machine from frame to frame.
type Watcher struct {
	machine *patch.Machine
	out     timeline.Sink
	limits  timeline.Limits

	t            timeline.Time
	world        *patch.Node
	news         News
	units        units
	scenery      scenery
	types        types
	masters      masters
	players      players
	terrain, fog *tilelog.Writer
	size         [2]int32 // of the largest map so far
}

// NewWatcher prepares to follow a machine that has applied nothing yet.
func NewWatcher(machine *patch.Machine, out timeline.Sink, limits timeline.Limits) *Watcher {
	for _, field := range []uint8{schema.WorldEntities, schema.WorldTiles, schema.WorldSight} {
		machine.Watch(schema.World, field)
	}
	machine.Watch(schema.Player, schema.PlayerResearch)
	machine.Watch(schema.Player, schema.PlayerMasters)
	return &Watcher{
		machine: machine, out: out, limits: limits,
		units:   units{recorder: timeline.NewRecorder(out), byID: map[int32]*unit{}, recent: map[int32]*unit{}},
		scenery: scenery{standing: map[int32]int{}, items: []sceneryItem{}},
		types:   types{},
		masters: masters{},
		terrain: tilelog.NewWriter(out, terrainName),
		fog:     tilelog.NewWriter(out, fogName),
	}
}

// Applied takes in the patch that the machine has just applied, at t. The news
// is valid until the next call.
func (w *Watcher) Applied(t timeline.Time, patchSize int) (*News, error) {
	if err := w.units.advance(t); err != nil {
		return nil, err
	}
	touches, complete := w.machine.Touches()
	fresh := Of(w.machine) != w.world || !complete
	w.t, w.world, w.news, w.scenery.fallen = t, Of(w.machine), News{}, nil
	w.players.read(w.machine.Root(), t, fresh, &w.news)
	whole := w.follow(touches, fresh)
	if w.players.changed {
		w.units.stale = true
	}
	if due := w.units.refreshDue(patchSize, w.world.Get(schema.WorldEntities).Len()); fresh {
		w.readEntities(snapshot)
	} else if due || whole.entities {
		w.readEntities(review)
	}
	if err := errors.Join(w.readGround(fresh || whole.tiles, fresh || whole.sight), w.units.commit()); err != nil {
		return nil, err
	}
	if held := w.scenery.weight() + w.players.weight(); held > w.limits.Inflated/2 {
		return nil, timeline.Refuse(timeline.ErrTooLarge,
			"The recording's scenery and charts take more than %d bytes. Raise --max-inflated to read it.", w.limits.Inflated/2)
	}
	return &w.news, nil
}

// Skipped passes a frame whose patch was not applied. The map stays as it was.
func (w *Watcher) Skipped(t timeline.Time) error {
	if err := w.units.advance(t); err != nil {
		return err
	}
	return w.units.commit()
}

// wholes names the containers that need a look from end to end.
type wholes struct{ entities, tiles, sight bool }

func (w *Watcher) follow(touches []patch.Touch, fresh bool) (whole wholes) {
	for _, touch := range touches {
		if touch.Owner != w.world {
			if touch.Field == schema.PlayerResearch {
				w.players.readResearch(touch.Owner, touch.Key, &w.news)
			} else if touch.Field == schema.PlayerMasters && w.masters.upgraded(touch) {
				w.units.stale = true
			}
			continue
		}
		if fresh {
			continue
		}
		switch touch.Field {
		case schema.WorldEntities:
			whole.entities = whole.entities || touch.Whole
			w.readEntity(touch.Key, touched)
		case schema.WorldTiles:
			whole.tiles = whole.tiles || touch.Whole
			w.terrain.SetTile(w.t, touch.Key, w.terrainAt(touch.Key))
		case schema.WorldSight:
			whole.sight = whole.sight || touch.Whole
			w.fog.SetTile(w.t, touch.Key, w.sightAt(touch.Key))
		}
	}
	return whole
}

// Body returns an entity as it is, or as it was if it has only just gone.
func (w *Watcher) Body(id int32) Body {
	if u := cmp.Or(w.units.byID[id], w.units.recent[id]); u != nil {
		return u.Body
	}
	return w.scenery.find(id)
}

// Close writes what is left.
func (w *Watcher) Close() error {
	return errors.Join(
		w.units.close(), w.terrain.Close(), w.fog.Close(),
		timeline.AttachDocument(w.out, sceneryName, map[string]any{"items": w.scenery.items}),
		timeline.AttachDocument(w.out, typesName, map[string]any{"types": w.types}),
		timeline.AttachDocument(w.out, seriesName, map[string]any{"items": w.players.series()}),
	)
}
