package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hindsight/decoder/combat"
	"hindsight/decoder/timeline"
	"hindsight/server/internal/battle/source"
)

const (
	recapLength = 20 * timeline.Second
	sightStep   = timeline.Second / 4
	// nearby is in metres.
	nearby = 200
	// killDelay is how long before its last damage a kill may be announced.
	killDelay = timeline.Second
	// tickPause is the longest time between two ticks of one fire.
	tickPause = 2 * timeline.Second
)

// Recap is the last seconds of a tank. docs/rules.md states each rule.
type Recap struct {
	Kill  timeline.Event `json:"kill"`
	Start timeline.Time  `json:"start"`
	// InSight tells whether the recording had the tank in sight throughout. If not, hits may be missing.
	InSight bool `json:"in_sight"`
	// Health is that at Start, and nil unless the tank was in sight then.
	Health *float64 `json:"health"`
	// From is where the tank was last seen at Start.
	From *timeline.Point `json:"from,omitempty"`
	// Shots are those that struck the tank, each with only its hits on that tank.
	Shots []combat.Shot `json:"shots"`
	// Fired are the tank's own.
	Fired []combat.Shot `json:"fired"`
	// Damage is what no shell did, such as fire and ramming. The ticks of one cause are one event.
	Damage []timeline.Event `json:"damage"`
	// HealthLeft is above 0 if a shell ended the tank without taking all its health, which means that it killed the last of the crew.
	HealthLeft float64 `json:"health_left,omitempty"`
	// Range is that of the shell that killed, if it is known.
	Range *float64 `json:"range,omitempty"`
	// Allies and Enemies are nil when the place of the kill is unknown. Nearby is how far from it they count as near.
	Nearby  float64     `json:"nearby"`
	Allies  *Neighbours `json:"allies"`
	Enemies *Neighbours `json:"enemies"`
	// Lamp is when the recorder's sixth sense last lit.
	Lamp *combat.Entry `json:"lamp"`
	// Gun is set only for the recorder. Reload is the one that shows it to be loaded or reloading.
	Gun    Gun           `json:"gun,omitempty"`
	Reload *combat.Entry `json:"reload"`
	// Labels are those that are true, of the Known ones that the recording can tell.
	Labels LabelSet `json:"labels"`
	Known  LabelSet `json:"-"`

	// Seen has the places of the living enemies that were in sight at the kill.
	Seen map[int32]timeline.Point `json:"-"`

	// litAt is where the tank stood at a Lamp that was not long before.
	litAt *timeline.Point
}

// Neighbours are the living tanks of one side around a kill.
type Neighbours struct {
	Near []Neighbour `json:"near"`
	// Unseen counts those out of sight, which may have been near too.
	Unseen int `json:"unseen"`

	alive int
}

// Neighbour is a tank that was in sight, and its distance from the kill.
type Neighbour struct {
	Tank   int32   `json:"tank"`
	Metres float64 `json:"metres"`
}

// joinTicks makes one event of the ticks of a fire, a ramming or the like, with the last one's time as end_t.
func joinTicks(damage []timeline.Event) []timeline.Event {
	type cause struct {
		reason string
		actor  int32
	}
	type run struct {
		index int
		last  timeline.Time
	}
	joined, runs := []timeline.Event{}, map[cause]run{}
	for _, e := range damage {
		key := cause{e.Reason, *cmp.Or(e.Actor, new(int32))}
		current, running := runs[key]
		if running && e.T-current.last <= tickPause {
			joined[current.index].Amount = new(amount(joined[current.index]) + amount(e))
			joined[current.index].Detail = map[string]any{"end_t": e.T}
		} else {
			current.index, joined = len(joined), append(joined, e)
		}
		runs[key] = run{current.index, e.T}
	}
	return joined
}

// covers leaves out Start itself, since Health already has what happened then.
func (r *Recap) covers(t timeline.Time) bool { return t > r.Start && t <= r.Kill.T+killDelay }

// pickShots returns when the tank last fired.
func (r *Recap) pickShots(shots []combat.Shot) (lastShot *timeline.Time) {
	for _, shot := range shots {
		if shot.Actor != nil && *shot.Actor == *r.Kill.Target && shot.T <= r.Kill.T+combat.TracerDelay {
			if shot.ID != 0 { // else its time is that of a hit
				lastShot = &shot.T
			}
			if shot.T > r.Start {
				r.Fired = append(r.Fired, shot)
			}
		}
		shot.Hits = slices.DeleteFunc(slices.Clone(shot.Hits), func(h combat.Hit) bool { return h.Target != *r.Kill.Target || !r.covers(h.T) })
		if len(shot.Hits) > 0 {
			r.Shots = append(r.Shots, shot)
		}
	}
	return lastShot
}

func (r *Recap) readLog(log []combat.Entry, lastShot *timeline.Time) {
	for _, e := range log {
		if e.Kind == "sixth_sense" && e.T <= r.Kill.T {
			r.Lamp = &e
		}
	}
	r.Gun, r.Reload = gunAt(r.Kill.T, log, lastShot)
}

func (r *Recap) readStates(ctx context.Context, src source.Reader) error {
	start, wasLit := r.Start, r.Lamp != nil && r.Kill.T-r.Lamp.T <= longestStay
	if wasLit {
		start = r.Lamp.T
	}
	head, err := src.Seek(ctx, start)
	if err != nil {
		return err
	}
	victim := func() *timeline.Entity {
		for e := range head.Entities() {
			if e.ID == *r.Kill.Target {
				return e
			}
		}
		return &timeline.Entity{}
	}
	if wasLit {
		r.litAt = victim().Place()
		head, err = src.Seek(ctx, r.Start)
	}
	if err != nil {
		return err
	}
	if health, known := victim().Get(timeline.HP); known && inView(victim()) {
		r.Health = &health
	}
	r.InSight, r.From = true, victim().Place()
	for t, last := r.Start, r.Kill.T-1; t < last+sightStep; t += sightStep {
		if err := head.MoveTo(ctx, min(t, last)); err != nil {
			return err
		}
		r.InSight = r.InSight && inView(victim())
	}
	if health, known := victim().Get(timeline.HP); known && inView(victim()) {
		r.findHealthLeft(health)
	}
	if r.Kill.At == nil {
		return nil
	}
	r.Allies, r.Enemies = &Neighbours{Near: []Neighbour{}}, &Neighbours{Near: []Neighbour{}}
	r.Seen = map[int32]timeline.Point{}
	ownTeam, _ := victim().Get(timeline.Team)
	for e := range head.Entities() {
		if team, _ := e.Get(timeline.Team); team == ownTeam {
			r.Allies.add(e, r.Kill)
		} else {
			r.Enemies.add(e, r.Kill)
			if e.Is(timeline.Alive) && e.Is(timeline.Visible) && e.Place() != nil {
				r.Seen[e.ID] = *e.Place()
			}
		}
	}
	return nil
}

// Killers returns the places that its damage came from, or none if one of those is unknown or is artillery's.
func (r *Recap) Killers(s *timeline.Summary) (places []timeline.Point) {
	for _, shot := range r.Shots {
		if !slices.ContainsFunc(shot.Hits, func(h combat.Hit) bool { return h.Killed || h.Damage != nil && *h.Damage > 0 }) {
			continue
		}
		actor := s.Player(shot.Actor)
		if shot.From == nil || actor == nil || actor.Vehicle != nil && actor.Vehicle.Class == "SPG" {
			return nil
		}
		places = append(places, *shot.From)
	}
	return places
}

// findHealthLeft takes the tank's health just before the kill, since a crew's death is announced after the damage that caused it.
func (r *Recap) findHealthLeft(health float64) {
	struck := false
	for _, shot := range r.Shots {
		for _, h := range shot.Hits {
			if h.Killed || h.Damage == nil {
				return
			}
			struck = struck || h.T >= r.Kill.T-killDelay
		}
	}
	byOtherCause := slices.ContainsFunc(r.Damage, func(e timeline.Event) bool { return e.T >= r.Kill.T-killDelay })
	if struck && !byOtherCause && r.Kill.Reason == "shot" {
		r.HealthLeft = health
	}
}

func (r *Recap) findRange() {
	killer := r.Kill.Actor
	if killer == nil || *killer == *r.Kill.Target || r.Kill.Reason != "shot" {
		return
	}
	for _, shot := range r.Shots {
		for _, h := range shot.Hits {
			if shot.Actor != nil && *shot.Actor == *killer && h.T >= r.Kill.T-killDelay {
				r.Range = h.Range
			}
		}
	}
}

func (n *Neighbours) add(e *timeline.Entity, kill timeline.Event) {
	place := e.Place()
	if e.ID == *kill.Target || !e.Is(timeline.Alive) {
		return
	}
	n.alive++
	if place == nil || !e.Is(timeline.Visible) {
		n.Unseen++
	} else if distance := math.Round(place.Distance(*kill.At)); distance <= nearby {
		n.Near = append(n.Near, Neighbour{e.ID, distance})
		slices.SortFunc(n.Near, func(a, b Neighbour) int { return cmp.Or(cmp.Compare(a.Metres, b.Metres), cmp.Compare(a.Tank, b.Tank)) })
	}
}
