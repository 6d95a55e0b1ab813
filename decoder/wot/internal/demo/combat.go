package demo

import (
	"slices"
	"strconv"

	"hindsight/decoder/wot/internal/facts"
)

const (
	gunRange   = 440
	shellSpeed = 950
)

// spot marks each tank that an enemy can see. A tank that moves or fires is seen from further off.
func (b *battle) spot() {
	const spottedFor = 7
	for _, team := range []int32{north, south} {
		enemies := b.living(enemyOf(team))
		for _, t := range b.living(team) {
			within := t.seenWithin
			if t.velocity > 1 {
				within += 50
			}
			if b.Clock < t.firedAt+2 {
				within += 110
			}
			i := slices.IndexFunc(enemies, func(e *tank) bool { return t.distance(e.pose.At) < within && inView(e.pose.At, t.pose.At) })
			if i < 0 {
				continue
			}
			if t.spotter == nil {
				enemies[i].spotted++
			}
			t.spotter, t.spottedUntil = enemies[i], b.Clock+spottedFor
		}
	}
}

// chooseTargets gives each tank the nearest spotted enemy that it has a line to.
func (b *battle) chooseTargets() {
	for _, team := range []int32{north, south} {
		enemies := b.living(enemyOf(team))
		for _, t := range b.living(team) {
			nearest := float64(gunRange)
			t.target = nil
			for _, e := range enemies {
				if metres := t.distance(e.pose.At); b.Clock < e.spottedUntil && metres < nearest && inView(t.pose.At, e.pose.At) {
					t.target, nearest = e, metres
				}
			}
		}
	}
}

type shell struct {
	id              int
	shooter, target *tank
	end             place
	landsAt         float64
	hits, shown     bool
}

func (b *battle) fire(t *tank) {
	b.fired++
	t.shots++
	t.firedAt, t.loadedAt = b.Clock, b.Clock+t.reload*b.between(1, 1.8)
	metres, bearing := t.distance(t.target.pose.At), t.pose.Heading+t.turret
	s := shell{id: b.fired, shooter: t, target: t.target, landsAt: b.Clock + metres/shellSpeed, shown: t.drawn || t.target.drawn}
	if s.hits = b.random.Float64() < 0.9-metres/550; s.hits {
		s.end = raised(t.target.pose.At)
	} else {
		s.end = ahead(t.pose.At, bearing+b.between(-0.015, 0.015), metres*b.between(0.9, 1.15))
	}
	b.shells = append(b.shells, s)
	if !s.shown {
		return
	}
	var shooter int32
	if t.drawn {
		shooter = t.id
	}
	muzzle := raised(t.pose.At)
	way := s.end.Minus(muzzle)
	scale := shellSpeed / way.Length()
	b.Fire(shooter, s.id, muzzle, place{X: way.X * scale, Y: way.Y * scale, Z: way.Z * scale})
}

func (b *battle) landShells() {
	b.shells = slices.DeleteFunc(b.shells, func(s shell) bool {
		if b.Clock < s.landsAt {
			return false
		}
		if s.shown {
			b.EndShot(s.id, s.end)
		}
		if s.hits && s.target.alive() {
			b.strike(s.shooter, s.target)
		}
		return true
	})
}

func (b *battle) strike(shooter, target *tank) {
	const byShot = 0
	shooter.hits++
	if target.drawn {
		b.Hit(target.id, shooter.id)
	}
	if b.random.Float64() < target.armour {
		target.blocked += shooter.damage
		return
	}
	damage := min(target.left, int(float64(shooter.damage)*b.between(0.75, 1.25)))
	if target.drawn {
		b.Damage(target.id, shooter.id, target.left, target.left-damage, byShot)
	}
	target.left -= damage
	shooter.penetrations++
	shooter.dealt += damage
	if target.spotter != shooter {
		target.spotter.assisted += damage
	}
	if !target.alive() {
		shooter.kills++
		target.killer, target.diedAt = shooter.id, b.Clock
		b.Kill(target.id, shooter.id, byShot)
	}
}

// score is what the server counts for a tank, seen by the recorder or not.
type score struct {
	shots, hits, penetrations, kills, spotted int
	dealt, blocked, assisted, capturePoints   int
	mileage, diedAt                           float64
	killer                                    int32
}

// results has the form of the game server's.
func (b *battle) results() map[string]any {
	players, vehicles := map[string]any{}, map[string]any{}
	for _, t := range b.tanks {
		id, deathReason, until := strconv.Itoa(int(t.id)), -1, b.Clock
		if !t.alive() {
			deathReason, until = 0, t.diedAt
		}
		players[id] = map[string]any{"name": t.vehicle.Name, "clanAbbrev": t.vehicle.Clan, "team": t.vehicle.Team}
		vehicles[id] = []map[string]any{{
			"accountDBID": t.id, "team": t.vehicle.Team, "typeCompDescr": facts.TypeNumber(t.vehicle.Tag),
			"health": t.left, "maxHealth": t.health, "killerID": t.killer, "deathReason": deathReason,
			"shots": t.shots, "directHits": t.hits, "piercings": t.penetrations, "kills": t.kills, "spotted": t.spotted,
			"damageDealt": t.dealt, "damageReceived": t.health - t.left, "damageBlockedByArmor": t.blocked, "damageAssistedRadio": t.assisted,
			"capturePoints": t.capturePoints, "mileage": int(t.mileage), "lifeTime": int(until - countdown),
			"xp": 150 + t.dealt/6 + t.assisted/12 + 40*t.kills,
		}}
	}
	return map[string]any{
		"arenaUniqueID": int64(arenaID),
		"common":        map[string]any{"winnerTeam": b.winner, "finishReason": b.finishReason, "duration": int(b.Clock - countdown), "bonusType": 1},
		"players":       players,
		"vehicles":      vehicles,
	}
}
