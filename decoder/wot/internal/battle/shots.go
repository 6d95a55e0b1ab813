package battle

import (
	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
)

// byShot is the reason of damage by a shell.
var byShot = facts.Reason(0)

// shot is a shell's event, by its index, and the detail that later packets add to.
type shot struct {
	event int
	ShotDetail
}

func (b *battle) fire(m message.Tracer) {
	if s := b.shots[m.Shot]; s != nil && !firedByAnother(&b.events[s.event], m.Shooter) {
		// A ricochet starts where the shell's first flight ended.
		b.endShot(message.ShotEnd{Shot: m.Shot, At: m.Start})
		s.Ricochet = true
		return
	}
	e := timeline.Event{Kind: timeline.Shot, From: m.Start.Point()}
	if m.Shooter != 0 {
		e.Actor = &m.Shooter
		if m.Shooter == b.Findings.Recorder {
			b.Recorder.Shots++
		}
	}
	s := &shot{b.event(e), ShotDetail{FromZ: packets.Centimetres(m.Start.Z)}}
	b.shots[m.Shot], b.fired = s, append(b.fired, s)
}

// firedByAnother tells a shot id that is used again from a ricochet.
func firedByAnother(shot *timeline.Event, shooter int32) bool {
	return shot.Actor != nil && shooter != 0 && *shot.Actor != shooter
}

func (b *battle) endShot(m message.ShotEnd) {
	if s := b.shots[m.Shot]; s != nil && s.EndT == nil {
		b.events[s.event].At, s.AtZ, s.EndT = m.At.Point(), new(packets.Centimetres(m.At.Z)), new(b.packet.T)
	}
}

func (b *battle) hit(m message.Hit) {
	if t := b.tank(m.Tank); !t.dead || b.packet.T <= t.diedAt+calibration.SameMoment {
		b.event(b.eventBetween(hit, m.Attacker, t))
	}
}

// pairHitsWithDamage drops the hits that did damage, since the damage event
// covers them. In the oldest clients only the hit says who fired.
func (b *battle) pairHitsWithDamage() {
	const maxWaiting = 16
	anonymous := !b.Findings.Has(calibration.HealthChangeRole)
	// waiting has, for each target, the latest hits and damage that lack a partner.
	waiting := map[int32][]*timeline.Event{}
	for i := range b.events {
		e := &b.events[i]
		if e.Kind != hit && (e.Kind != timeline.Damage || e.Reason != byShot && !anonymous) {
			continue
		}
		var still []*timeline.Event
		paired := false
		for _, other := range waiting[*e.Target] {
			strike, damage := e, other
			if e.Kind != hit {
				strike, damage = other, e
			}
			switch {
			case other.T+calibration.SameMoment < e.T:
			case !paired && other.Kind != e.Kind && (damage.Actor == nil || strike.Actor == nil || *damage.Actor == *strike.Actor):
				if anonymous {
					damage.Actor, damage.From, damage.Reason = strike.Actor, strike.From, byShot
				}
				strike.Kind, paired = "", true
			default:
				still = append(still, other)
			}
		}
		if !paired && len(still) < maxWaiting {
			still = append(still, e)
		}
		waiting[*e.Target] = still
	}
}
