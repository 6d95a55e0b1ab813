package calibration

import (
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/packets"
)

// SameMoment is how far apart two packets about one incident may be.
const SameMoment = timeline.Second / 2

// HealthChangeRole is the name of the role that tells who did the damage.
const HealthChangeRole = "health_change"

// HealthChange is damage or repair. Health goes below zero when a tank blows up.
type HealthChange struct {
	Tank, Attacker int32
	Health, Reason int
	// Before is told only by newer clients.
	Before *int
}

// Health is a tank's health property.
type Health struct {
	Tank   int32
	Health int
}

// Hit is a shell that struck a tank, with or without damage.
type Hit struct{ Tank, Attacker int32 }

// judgeAttacker holds an id against the roster. The id 0 is nobody, or nobody seen.
func (s *survey) judgeAttacker(id int32) verdict {
	if id == 0 {
		return silent
	}
	return either(s.tanks[id] != nil || s.announced[id])
}

const withHealthBefore = 1

var healthChange = &rule[HealthChange]{
	name: HealthChangeRole, on: tankMethod,
	evidence: "packets checked have a health, an attacker from the roster and a reason",
	layouts:  oneOf(0, withHealthBefore),
	read: func(d *Decoder, layout int) HealthChange {
		const spare = 3 // patches have added a byte, and may add more
		m := HealthChange{Tank: d.packet.Entity, Health: d.Int16("health")}
		if layout == withHealthBefore {
			m.Before = new(d.Int16("health_before"))
		}
		m.Attacker, m.Reason = d.ID("attacker"), d.reason()
		d.Require(d.Left() <= spare)
		return m
	},
	judge: func(s *survey, _ *packets.Packet, m HealthChange) verdict { return s.judgeAttacker(m.Attacker) },
	learn: func(s *survey, p *packets.Packet, m HealthChange) {
		s.tanks[m.Tank].health = append(s.tanks[m.Tank].health, reading{p.Seq, p.T, m.Health})
	},
}

func (d *Decoder) reason() int {
	reason := d.Uint("", 1)
	if d.Tracing() {
		d.Note("reason", 1, facts.Reason(reason))
	}
	return reason
}

var hit = &rule[Hit]{
	name: "hit", on: tankMethod,
	evidence: "packets checked have an attacker from the roster and a list of points struck",
	read: func(d *Decoder, _ int) Hit {
		const pointSize, mostPoints = 8, 8
		m := Hit{d.packet.Entity, d.ID("attacker")}
		points := d.Uint("points", 1)
		d.Require(points > 0 && points <= mostPoints && d.Left() > points*pointSize)
		return m
	},
	judge: func(s *survey, _ *packets.Packet, m Hit) verdict { return s.judgeAttacker(m.Attacker) },
	learn: func(s *survey, p *packets.Packet, m Hit) {
		s.tanks[m.Tank].hits = append(s.tanks[m.Tank].hits, reading{seq: p.Seq, t: p.T})
	},
}

var healthProperty = &rule[Health]{
	name: "health", on: tankProperty,
	evidence: "values checked repeat a health change or, in a client without those, come with a hit",
	read: func(d *Decoder, _ int) Health {
		d.Require(d.Left() == 2)
		return Health{d.packet.Entity, d.Int16("health")}
	},
	judge: func(s *survey, p *packets.Packet, m Health) verdict {
		tank := s.tanks[m.Tank]
		if !s.Has(HealthChangeRole) {
			return either(len(around(tank.hits, p.T, SameMoment)) > 0)
		}
		return either(slices.ContainsFunc(around(tank.health, p.T, SameMoment), func(r reading) bool { return r.value == m.Health }))
	},
	wanted: func(s *survey) bool { return !s.Has(HealthChangeRole) },
	learn: func(s *survey, p *packets.Packet, m Health) {
		s.tanks[m.Tank].health = append(s.tanks[m.Tank].health, reading{p.Seq, p.T, m.Health})
	},
}

// ShortestRespawn is less than any mode's wait, and more than news of a death takes.
const ShortestRespawn = 5 * timeline.Second

func (s *survey) noteDeath(victim int32, t timeline.Time) {
	if last, died := s.deaths[victim]; died && t >= last+ShortestRespawn {
		s.KilledTwice = true
	}
	s.deaths[victim], s.RecordsKills = t, true
}

func ranOut(r reading) bool { return r.value <= 0 }

func (s *survey) sawHealthRunOut() bool {
	_, end := s.stream.Span()
	for _, tank := range s.tanks {
		// A recording may be cut off between the blow and the news of it.
		if i := slices.IndexFunc(tank.health, ranOut); i >= 0 && tank.health[i].t+2*timeline.Second < end {
			return true
		}
	}
	return false
}

// sawRepair tells whether any tank gains health, as in Frontline and Steel Hunter.
func (s *survey) sawRepair() bool {
	for _, tank := range s.tanks {
		for i := 1; i < len(tank.health); i++ {
			if tank.health[i].value > max(0, tank.health[i-1].value) {
				return true
			}
		}
	}
	return false
}
