package chronicle

import (
	"fmt"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

const (
	// lateWitness is how far apart two reports of one thing may come.
	lateWitness = 5 * timeline.Second
	// maxWaiting bounds the kills held back, should the clock stand still.
	maxWaiting = 1 << 14
)

// A death has up to three witnesses: EntityKilled, a killing blow, and the
// entity's own state. Real games have been seen with no EntityKilled at all.
// So a kill waits a moment, and is told once with all that they knew.
type kills struct {
	waiting  []*kill
	byTarget map[int32]*kill
}

type kill struct {
	timeline.Event
	inState bool
}

func newKills() kills { return kills{byTarget: map[int32]*kill{}} }

// isEntity is false for the game's -1 and for a field that was left out.
func (c *Chronicle) isEntity(id int32) bool {
	return id > 0 || (id < -1 && c.body(id).Class != world.Absent)
}

// body knows nothing while patches are not being applied: ids may be anything then.
func (c *Chronicle) body(id int32) world.Body {
	if c.frame.Name == "" {
		return world.Body{}
	}
	return c.world.Body(id)
}

func (c *Chronicle) setActor(e *timeline.Event, id int32) {
	if c.isEntity(id) {
		body := c.body(id)
		e.Actor, e.From = &id, body.Place()
		if describe(e, "actor", body) {
			e.Team = c.world.Team(body.Owner)
		}
	}
}

func (c *Chronicle) setTarget(e *timeline.Event, id int32) {
	body := c.body(id)
	e.Target, e.At = &id, body.Place()
	describe(e, "target", body)
}

func describe(e *timeline.Event, role string, body world.Body) (known bool) {
	if body.Class == world.Absent {
		return false
	}
	e.Detail[role+"_owner"], e.Detail[role+"_type"], e.Detail[role+"_name"] = body.Owner, body.Type, names.Unit(body.Type)
	return true
}

func (c *Chronicle) damaged(hit *cade.Damage) {
	e := c.event(timeline.Damage)
	e.Amount = cade.Finite(hit.GetDamage())
	c.setActor(&e, hit.GetAttackerId())
	c.setTarget(&e, hit.GetEntityId())
	c.tell(e)
	if hit.GetIsKillingBlow() {
		c.died(hit.GetEntityId(), hit.GetAttackerId(), false)
	}
}

func (c *Chronicle) converted(conversion *cade.MonkConversion) {
	e := c.event("conversion")
	c.setActor(&e, conversion.GetMonkId())
	c.setTarget(&e, conversion.GetTargetId())
	// The state shows the new owner already.
	winner, loser := conversion.GetMonkOwnerId(), conversion.GetTargetOwnerId()
	e.Detail["actor_owner"], e.Detail["target_owner"] = winner, loser
	what := "unit"
	if name, known := e.Detail["target_name"].(string); known {
		what = name
	}
	e.Text = fmt.Sprintf("%s converted %s's %s", c.world.PlayerName(winner), c.world.PlayerName(loser), what)
	c.tell(e)
}

func (c *Chronicle) died(target, killer int32, inState bool) {
	if class := c.body(target).Class; !inState && class != world.Absent && !class.Mortal() {
		return // a felled tree, or a spent arrow
	}
	k := c.kills.byTarget[target]
	if k == nil {
		k = &kill{Event: c.event(timeline.Kill)}
		c.setTarget(&k.Event, target)
		c.kills.byTarget[target], c.kills.waiting = k, append(c.kills.waiting, k)
	}
	if k.inState = k.inState || inState; k.Actor == nil {
		c.setActor(&k.Event, killer)
	}
	if len(c.kills.waiting) > maxWaiting {
		c.settleOldest()
	}
}

func (c *Chronicle) settleKills(before timeline.Time) {
	for len(c.kills.waiting) > 0 && c.kills.waiting[0].T < before {
		c.settleOldest()
	}
}

func (c *Chronicle) settleOldest() {
	k := c.kills.waiting[0]
	c.kills.waiting = c.kills.waiting[1:]
	delete(c.kills.byTarget, *k.Target)
	if c.Kills++; k.inState {
		c.KillsInState++
	}
	c.tell(k.Event)
}
