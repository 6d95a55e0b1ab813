package events

import (
	"fmt"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

const (
	// reportWindow is the longest time between two reports of the same event.
	reportWindow = 5 * timeline.Second
	// maxPendingKills limits memory if the clock does not advance.
	maxPendingKills = 1 << 14
)

// kills holds the kills that are not yet written. A death can be reported in three
// ways: by EntityKilled, by a killing blow, and by the entity's state. Real games
// have been seen with no EntityKilled at all. So a kill is kept for reportWindow,
// and is then written once with the facts from all its reports.
type kills struct {
	pending  []*kill
	byTarget map[int32]*kill
}

type kill struct {
	timeline.Event
	inState bool
}

func newKills() kills { return kills{byTarget: map[int32]*kill{}} }

// isEntity is false for the game's -1 and for a field that was left out.
func (w *Writer) isEntity(id int32) bool {
	return id > 0 || (id < -1 && w.info(id).Class != world.Absent)
}

// info returns an absent entity while patches are not being applied, because the
// state is then out of date.
func (w *Writer) info(id int32) world.EntityInfo {
	if w.frame.Name == "" {
		return world.EntityInfo{}
	}
	return w.world.EntityInfo(id)
}

func (w *Writer) setActor(e *timeline.Event, id int32) {
	if w.isEntity(id) {
		info := w.info(id)
		e.Actor, e.From = &id, info.Place()
		if describe(e, "actor", info) {
			e.Team = w.world.Team(info.Owner)
		}
	}
}

func (w *Writer) setTarget(e *timeline.Event, id int32) {
	info := w.info(id)
	e.Target, e.At = &id, info.Place()
	describe(e, "target", info)
}

func describe(e *timeline.Event, role string, info world.EntityInfo) (known bool) {
	if info.Class == world.Absent {
		return false
	}
	e.Detail[role+"_owner"], e.Detail[role+"_type"], e.Detail[role+"_name"] = info.Owner, info.Type, names.Unit(info.Type)
	return true
}

func (w *Writer) onDamage(hit *cade.Damage) {
	e := w.newEvent(timeline.Damage)
	e.Amount = cade.Finite(hit.GetDamage())
	w.setActor(&e, hit.GetAttackerId())
	w.setTarget(&e, hit.GetEntityId())
	w.write(e)
	if hit.GetIsKillingBlow() {
		w.onDeath(hit.GetEntityId(), hit.GetAttackerId(), false)
	}
}

func (w *Writer) onConversion(conversion *cade.MonkConversion) {
	e := w.newEvent("conversion")
	w.setActor(&e, conversion.GetMonkId())
	w.setTarget(&e, conversion.GetTargetId())
	// The state shows the new owner already.
	newOwner, oldOwner := conversion.GetMonkOwnerId(), conversion.GetTargetOwnerId()
	e.Detail["actor_owner"], e.Detail["target_owner"] = newOwner, oldOwner
	what := "unit"
	if name, known := e.Detail["target_name"].(string); known {
		what = name
	}
	e.Text = fmt.Sprintf("%s converted %s's %s", w.world.PlayerName(newOwner), w.world.PlayerName(oldOwner), what)
	w.write(e)
}

func (w *Writer) onDeath(target, killer int32, inState bool) {
	if class := w.info(target).Class; !inState && class != world.Absent && !class.Killable() {
		return // such as a tree that was cut down, or an arrow that landed
	}
	k := w.kills.byTarget[target]
	if k == nil {
		k = &kill{Event: w.newEvent(timeline.Kill)}
		w.setTarget(&k.Event, target)
		w.kills.byTarget[target], w.kills.pending = k, append(w.kills.pending, k)
	}
	if k.inState = k.inState || inState; k.Actor == nil {
		w.setActor(&k.Event, killer)
	}
	if len(w.kills.pending) > maxPendingKills {
		w.writeOldestKill()
	}
}

func (w *Writer) writeKillsBefore(before timeline.Time) {
	for len(w.kills.pending) > 0 && w.kills.pending[0].T < before {
		w.writeOldestKill()
	}
}

func (w *Writer) writeOldestKill() {
	k := w.kills.pending[0]
	w.kills.pending = w.kills.pending[1:]
	delete(w.kills.byTarget, *k.Target)
	if w.Kills++; k.inState {
		w.KillsInState++
	}
	w.write(k.Event)
}
