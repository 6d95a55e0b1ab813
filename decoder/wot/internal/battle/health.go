package battle

import (
	"maps"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/facts"
)

// vitals is a tank's health, and whether it lives.
type vitals struct {
	health, fullHealth             int
	healthKnown, healthFromResults bool
	fullHealthFromResults          bool
	// healthSeen means that the stream gave the health, which is otherwise assumed.
	healthSeen bool
	// earlier is the health before the last change that named no attacker.
	earlier   int
	earlierAt timeline.Time

	dead   bool
	diedAt timeline.Time

	// counted is the tank's share in its team's health, and opening its first share.
	counted, opening int
	everCounted      bool
}

// assumeHealth starts a tank at full health, unless the battle was under way.
func (b *battle) assumeHealth(t *tank) {
	if b.Results != nil && t.fullHealth == 0 {
		if official := b.Results.Vehicles[t.ID]; official != nil && official.FullHealth > 0 {
			t.fullHealth, t.fullHealthFromResults = official.FullHealth, true
			b.FullHealthFromResults++
		}
	}
	switch {
	case t.dead:
		t.healthKnown = true
	case t.fullHealth > 0 && !b.Findings.JoinedLate:
		t.health, t.healthKnown, t.healthFromResults = t.fullHealth, true, t.fullHealthFromResults
	}
	b.count(t)
}

// seeHealth takes a health that the stream gives.
func (b *battle) seeHealth(t *tank, health int) {
	health = max(0, health)
	// A drowned tank's wreck keeps its health, so health alone is no sign of life.
	if t.dead && health > 0 && (b.Respawns || t.healthSeen && t.health == 0) {
		b.respawn(t, health)
	}
	untouched := b.Clock.Start == nil && !b.Findings.JoinedLate && b.Findings.Has(calibration.ArenaUpdateRole)
	if untouched && !t.healthSeen && health > 0 || t.fullHealth > 0 && health > t.fullHealth {
		if t.fullHealthFromResults {
			b.FullHealthFromResults--
		}
		t.fullHealth, t.fullHealthFromResults = health, false
	}
	t.health, t.healthKnown, t.healthSeen, t.healthFromResults = health, true, true, false
	b.count(t)
	b.touchStatus(t)
}

// respawn revives a tank, which may be another vehicle. Its health is 0 if unknown.
func (b *battle) respawn(t *tank, health int) {
	if b.packet.T < t.diedAt+calibration.ShortestRespawn {
		return
	}
	t.dead, t.health, t.fullHealth, t.healthKnown, t.healthSeen = false, health, health, health > 0, false
	b.count(t)
	b.touchStatus(t)
}

func (b *battle) reannounce(members calibration.Announced) {
	for _, member := range members {
		if t := b.tank(member.ID); t != nil && t.dead && !member.Dead && b.Respawns {
			b.respawn(t, 0)
		}
	}
}

func (b *battle) changeHealth(m calibration.HealthChange) {
	t := b.tank(m.Tank)
	before, known := t.health, t.healthSeen
	switch {
	case m.Before != nil:
		before, known = *m.Before, true
	case before == max(0, m.Health) && b.packet.T <= t.earlierAt+calibration.SameMoment:
		before = t.earlier // the property told of this blow first
	}
	t.earlier = max(0, m.Health)
	b.seeHealth(t, m.Health)
	if known && before < t.health || known && before == t.health && t.dead {
		return // a repair, or a blow to a wreck
	}
	e := b.blow(timeline.Damage, m.Attacker, t)
	if e.Reason = facts.Reason(m.Reason); known && before > t.health {
		e.Amount = new(float64(before - t.health))
		b.Damage += *e.Amount
	}
	b.event(e)
}

func (b *battle) updateHealth(m calibration.Health) {
	t := b.tank(m.Tank)
	before, known := t.health, t.healthSeen
	if b.seeHealth(t, m.Health); !known || before <= t.health {
		return
	}
	t.earlier, t.earlierAt = before, b.packet.T
	if !b.Findings.Has(calibration.HealthChangeRole) {
		e := b.blow(timeline.Damage, 0, t)
		e.Amount = new(float64(before - t.health))
		b.Damage += *e.Amount
		b.event(e)
	}
}

// blow starts an event of one tank acting on another.
func (b *battle) blow(kind string, attacker int32, target *tank) timeline.Event {
	e := timeline.Event{Kind: kind, Target: &target.ID, At: target.place(), From: b.tank(attacker).place()}
	if attacker != 0 {
		e.Actor = &attacker
	}
	return e
}

func (b *battle) kill(m calibration.Kill) {
	t := b.tank(m.Victim)
	if t == nil {
		return
	}
	if _, told := b.Killers[t.ID]; told && b.packet.T < t.diedAt+calibration.ShortestRespawn {
		return // the same death again
	}
	e := b.blow(timeline.Kill, m.Killer, t)
	e.Reason = facts.Reason(m.Reason)
	b.event(e)
	b.Killers[t.ID] = m.Killer
	t.dead, t.diedAt = true, b.packet.T
	if !t.drawn { // the client is not told of the blow itself
		t.health, t.healthKnown, t.healthSeen, t.healthFromResults = 0, true, false, false
	}
	b.count(t)
	b.touchStatus(t)
}

// takeFinalHealth gives the tanks out of sight at the end their official health.
func (b *battle) takeFinalHealth() {
	if b.Results == nil || b.Clock.End == nil {
		return
	}
	for i := range b.tanks {
		t := &b.tanks[i]
		official := b.Results.Vehicles[t.ID]
		if official == nil || t.drawn || t.dead {
			continue
		}
		if health, ok := official.Figures["health"]; ok && (!t.healthSeen || int(health) != t.health) {
			t.health, t.healthKnown, t.healthFromResults = int(health), true, true
			b.touchStatus(t)
		}
	}
}

// healthStep is a change in a team's health.
type healthStep struct {
	t      timeline.Time
	team   int32
	change int
}

// count keeps the team's health. A tank counts from the start with the first
// health that it is known to have, so that finding it is not shown as a gain.
func (b *battle) count(t *tank) {
	share := t.health
	switch {
	case t.dead:
		share = 0
	case !t.healthKnown:
		return
	}
	if !t.everCounted {
		t.everCounted, t.opening, t.counted = true, share, share
	}
	if share != t.counted {
		b.losses = append(b.losses, healthStep{b.packet.T, t.Team, share - t.counted})
		t.counted = share
	}
}

func (b *battle) healthSeries() []timeline.Series {
	totals := map[int32]int{}
	for i := range b.tanks {
		totals[b.tanks[i].Team] += b.tanks[i].opening
	}
	points := map[int32][][2]float64{}
	for team, total := range totals {
		points[team] = [][2]float64{{b.Clock.first.Seconds(), float64(total)}}
	}
	for _, step := range b.losses {
		totals[step.team] += step.change
		line := points[step.team]
		if line[len(line)-1][0] == step.t.Seconds() {
			line = line[:len(line)-1]
		}
		points[step.team] = append(line, [2]float64{step.t.Seconds(), float64(totals[step.team])})
	}
	series := []timeline.Series{}
	for _, team := range slices.Sorted(maps.Keys(points)) {
		series = append(series, timeline.Series{Name: "health", Team: &team, Points: points[team]})
	}
	return series
}
