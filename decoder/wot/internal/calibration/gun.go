package calibration

import (
	"math"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

const degree = math.Pi / 180

// GunAngles holds the turret's yaw in ten bits, and the gun's pitch in six.
type GunAngles uint16

// Yaw returns the turret's angle against the hull.
func (a GunAngles) Yaw() float64 { return float64(a>>6)*2*math.Pi/1024 - math.Pi }

func (d *Decoder) gunAngles() GunAngles {
	angles := GunAngles(d.Uint("", 2))
	if d.Tracing() {
		d.Note("turret_yaw", 2, math.Round(angles.Yaw()*1e4)/1e4)
	}
	return angles
}

// bearing is a moment at which a tank's gun is known to point one way.
type bearing struct {
	tank  int32
	seq   int
	t     timeline.Time
	angle float64
}

// fewTracers is the number under which the recorder's aim is evidence too.
const fewTracers = 10

var gunAngles = &rule[*GunAngles]{
	name: "gun_angles", on: tankProperty,
	evidence: "shots and aims checked go the way that this turret angle points",
	least:    3,
	read: func(d *Decoder, _ int) *GunAngles {
		d.Require(d.Left() == 2)
		d.angles = d.gunAngles()
		return &d.angles
	},
	weigh: func(s *survey, g *group) (t tally) {
		if len(s.stream.Payload(int(g.members[0]))) != packets.CallSize+2 {
			return t
		}
		for _, astray := range s.turretErrors(g, s.bearings) {
			t.add(either(astray < 10))
		}
		return t
	},
}

// turretErrors returns, in degrees, how far a sample of the bearings lies from a group's angles.
func (s *survey) turretErrors(g *group, bearings []bearing) (errors []float64) {
	for i := 0; i < len(bearings); i += 1 + len(bearings)/sampleSize {
		b := bearings[i]
		if angles, ok := s.anglesBefore(g, b.tank, b.seq); ok {
			if pose, drawn := s.poseNear(b.tank, b.t, timeline.Second); drawn {
				errors = append(errors, math.Abs(packets.Turn(pose.Heading+angles.Yaw()-b.angle))/degree)
			}
		}
	}
	return errors
}

// anglesBefore returns a tank's last value in a group, if it is a recent one.
func (s *survey) anglesBefore(g *group, tank int32, seq int) (GunAngles, bool) {
	const recent = 100
	for _, member := range slices.Backward(g.before(seq, recent)) {
		if s.stream.Heads[member].Entity == tank {
			data := s.stream.Payload(int(member))[packets.CallSize:]
			if len(data) != 2 {
				break
			}
			return GunAngles(le.Uint16(data)), true
		}
	}
	return 0, false
}

var turretYaw = &rule[float64]{
	name: "own_turret_yaw", on: clientPacket, use: shown,
	evidence: "values checked match the gun angles of the recorder's tank",
	least:    5,
	read: func(d *Decoder, _ int) float64 {
		d.Require(d.Left() == 4)
		yaw := d.Float("yaw")
		d.Require(math.Abs(yaw) <= 2*math.Pi) // a huge number loses its fraction of a turn, and would match any angle
		return yaw
	},
	judge: func(s *survey, p *packets.Packet, yaw float64) verdict {
		g := s.groupOf(gunAngles.name)
		if g == nil {
			return contradicts
		}
		// Any small number matches a turret that points ahead.
		angles, ok := s.anglesBefore(g, s.Recorder, p.Seq)
		if !ok || math.Abs(angles.Yaw()) < 5*degree {
			return silent
		}
		return either(math.Abs(packets.Turn(angles.Yaw()-yaw)) < min(10*degree, math.Abs(angles.Yaw())/2))
	},
}

var gunPitch = &rule[float64]{
	name: "own_gun_pitch", on: clientPacket, use: shown,
	evidence: "changes checked go the same way as the pitch in the gun angles of the recorder's tank",
	least:    20,
	read: func(d *Decoder, _ int) float64 {
		d.Require(d.Left() == 4)
		return d.Float("pitch")
	},
	// The six bits span each gun's own limits, so only their order can be compared.
	weigh: func(s *survey, g *group) (t tally) {
		const strictness = 4 // chance gets half of them right
		angleGroup := s.groupOf(gunAngles.name)
		lastPitch, lastStep := 0.0, -1
		for i := 0; angleGroup != nil && i < len(g.members); i += 1 + len(g.members)/sampleSize {
			p := s.open(g.members[i])
			pitch := s.decoder.Float("")
			if len(p.Payload) != 4 || math.Abs(pitch) > math.Pi/2 {
				return tally{}
			}
			if angles, ok := s.anglesBefore(angleGroup, s.Recorder, p.Seq); ok {
				step := int(angles & 0x3f)
				if lastStep >= 0 && max(step-lastStep, lastStep-step) > 2 {
					t.add(either(pitch != lastPitch && (pitch > lastPitch) == (step > lastStep)))
				}
				lastPitch, lastStep = pitch, step
			}
		}
		if t.fits < strictness*t.contradicts {
			return tally{}
		}
		return t
	},
}
