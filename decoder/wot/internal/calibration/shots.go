package calibration

import (
	"bytes"
	"math"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

// Tracer is a shell in flight. Shooter is 0 when unseen. A ricochet repeats Shot.
type Tracer struct {
	Shooter         int32
	Shot            uint32
	Start, Velocity packets.Vector
}

// ShotEnd is where a shell stopped.
type ShotEnd struct {
	Shot uint32
	At   packets.Vector
}

// skipTo passes over bytes of unknown meaning, up to an offset in a method's data.
func (d *Decoder) skipTo(offset int) { d.Take(packets.CallSize + offset - d.Offset()) }

// The layout is the offset of the start point: patches put more and more before it.
var tracer = &rule[Tracer]{
	name: "tracer", on: avatarMethod,
	evidence: "tracers checked start at the tank that they name, or on its line of fire",
	layouts:  offsets(8, 32),
	read: func(d *Decoder, offset int) Tracer {
		m := Tracer{Shooter: d.ID("shooter"), Shot: uint32(d.Uint("shot", 4))}
		d.skipTo(offset)
		m.Start, m.Velocity = d.Place("start"), d.Place("velocity")
		d.Float("gravity")
		return m
	},
	judge: func(s *survey, p *packets.Packet, m Tracer) verdict {
		const tankLength, slowestShell = 15, 20
		pose, drawn := s.poseNear(m.Shooter, p.T, timeline.Second)
		if !drawn || s.repeatsShot(p) {
			return silent
		}
		// Some tracers start well along the shell's flight.
		way := m.Start.Minus(pose.At)
		inLine := math.Abs(packets.Turn(way.Bearing()-m.Velocity.Bearing())) < degree
		return either((way.Length() < tankLength || inLine) && m.Velocity.Length() > slowestShell)
	},
	learn: func(s *survey, p *packets.Packet, m Tracer) {
		if _, ricochet := s.tracers[m.Shot]; !ricochet {
			s.tracers[m.Shot] = m
			s.bearings = append(s.bearings, bearing{m.Shooter, p.Seq, p.T, m.Velocity.Bearing()})
		}
	},
}

// repeatsShot tells a ricochet, which names the shooter and the shot again but starts at the target.
func (s *survey) repeatsShot(p *packets.Packet) bool {
	const recent, shooterAndShot = 32, 8
	named := p.Payload[packets.CallSize:][:shooterAndShot]
	return slices.ContainsFunc((*s.index.slot(avatarMethod, p.Type, p.Subtype)).before(p.Seq, recent), func(seq int32) bool {
		return bytes.HasPrefix(s.stream.Payload(int(seq))[packets.CallSize:], named)
	})
}

// shotEnd is a shell that stops in a tank or in the air.
var shotEnd = &rule[ShotEnd]{
	name: "shot_end", on: avatarMethod,
	evidence: "points checked lie along the tracer that they name",
	read: func(d *Decoder, _ int) ShotEnd {
		d.Require(d.Left() == 16)
		return readShotEnd(d, 4)
	},
	judge: judgeShotEnd,
}

// shotImpact is a shell that strikes the scenery. The layout is the offset of the point.
var shotImpact = &rule[ShotEnd]{
	name: "shot_impact", on: avatarMethod,
	evidence: shotEnd.evidence,
	layouts:  offsets(5, 24),
	read:     readShotEnd,
	judge:    judgeShotEnd,
}

func readShotEnd(d *Decoder, offset int) ShotEnd {
	m := ShotEnd{Shot: uint32(d.Uint("shot", 4))}
	d.skipTo(offset)
	m.At = d.Place("end")
	return m
}

func judgeShotEnd(s *survey, _ *packets.Packet, m ShotEnd) verdict {
	shell, known := s.tracers[m.Shot]
	if !known { // a shell can land in sight after a flight out of sight
		return silent
	}
	// Old clients draw the tracer from the muzzle, a few metres off the shell's own line.
	const muzzleOffset = 4
	way := m.At.Minus(shell.Start)
	astray := math.Abs(packets.Turn(way.Bearing() - shell.Velocity.Bearing()))
	return either(astray < degree+math.Atan2(muzzleOffset, way.Ground()))
}
