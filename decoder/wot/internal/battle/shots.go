package battle

import (
	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/packets"
)

func (b *battle) fire(m calibration.Tracer) {
	if i, again := b.shots[m.Shot]; again && !firedByAnother(&b.events[i], m.Shooter) {
		// A ricochet starts where the shell's first flight ended.
		b.endShot(calibration.ShotEnd{Shot: m.Shot, At: m.Start})
		b.events[i].Detail["ricochet"] = true
		return
	}
	e := timeline.Event{Kind: timeline.Shot, From: m.Start.Point(), Detail: map[string]any{"from_z": packets.Centimetres(m.Start.Z)}}
	if m.Shooter != 0 {
		e.Actor = &m.Shooter
		if m.Shooter == b.Findings.Recorder {
			b.Recorder.Shots++
		}
	}
	b.shots[m.Shot] = b.event(e)
}

// firedByAnother tells a shot id that is used again from a ricochet.
func firedByAnother(shot *timeline.Event, shooter int32) bool {
	return shot.Actor != nil && shooter != 0 && *shot.Actor != shooter
}

func (b *battle) endShot(m calibration.ShotEnd) {
	if i, known := b.shots[m.Shot]; known && b.events[i].At == nil {
		e := &b.events[i]
		e.At, e.Detail["at_z"], e.Detail["end_t"] = m.At.Point(), packets.Centimetres(m.At.Z), b.packet.T
	}
}

func (b *battle) hit(m calibration.Hit) {
	if t := b.tank(m.Tank); !t.dead || b.packet.T <= t.diedAt+calibration.SameMoment {
		b.event(b.blow(hit, m.Attacker, t))
	}
}

// pairHitsWithDamage blanks the hits that did damage, since the damage tells of
// them. In the oldest clients only the hit says who fired.
func (b *battle) pairHitsWithDamage() {
	const shotReason, mostAtOnce = 0, 16
	shot, anonymous := facts.Reason(shotReason), !b.Findings.Has(calibration.HealthChangeRole)
	// waiting has, for each target, the latest hits and damage that lack a partner.
	waiting := map[int32][]*timeline.Event{}
	for i := range b.events {
		e := &b.events[i]
		if e.Kind != hit && (e.Kind != timeline.Damage || e.Reason != shot && !anonymous) {
			continue
		}
		var still []*timeline.Event
		paired := false
		for _, other := range waiting[*e.Target] {
			blow, damage := e, other
			if e.Kind != hit {
				blow, damage = other, e
			}
			switch {
			case other.T+calibration.SameMoment < e.T:
			case !paired && other.Kind != e.Kind && (damage.Actor == nil || blow.Actor == nil || *damage.Actor == *blow.Actor):
				if anonymous {
					damage.Actor, damage.From, damage.Reason = blow.Actor, blow.From, shot
				}
				blow.Kind, paired = "", true
			default:
				still = append(still, other)
			}
		}
		if !paired && len(still) < mostAtOnce {
			still = append(still, e)
		}
		waiting[*e.Target] = still
	}
}
