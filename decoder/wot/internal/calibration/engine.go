package calibration

import (
	"math"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

// The movement keys, as bits.
const (
	forwardKey = 1 << iota
	backwardKey
)

var keyNames = []string{"forward", "backward", "left", "right"}

type engineState struct {
	tank       int32
	mode, keys int
}

var engineMode = newRole(rule[engineState]{
	name: "engine_mode", on: tankProperty, use: forInspector, needs: []*role{gunAngles},
	evidence: "orders to drive forwards or backwards are followed by the tank doing so",
	minFits:  5,
	read: func(d *Decoder, _ int) engineState {
		const highestMode = 7
		d.Require(d.Left() == 2)
		m := engineState{d.packet.Entity, d.Uint("mode", 1), d.Uint("", 1)}
		d.Require(m.mode <= highestMode)
		if d.Tracing() {
			pressed := []string{}
			for bit, name := range keyNames {
				if m.keys&(1<<bit) != 0 {
					pressed = append(pressed, name)
				}
			}
			d.Note("movement", 1, pressed)
		}
		return m
	},
	check: func(s *survey, p *packets.Packet, m engineState) verdict {
		from, ok := s.poseNear(m.tank, p.T+timeline.Second/2, SameMoment)
		to, stillDrawn := s.poseNear(m.tank, p.T+timeline.Second*3/2, SameMoment)
		way := to.At.Minus(from.At)
		if !ok || !stillDrawn || m.keys&(forwardKey|backwardKey) == 0 || way.Ground() < 1 {
			return noEvidence
		}
		return fitsIf((math.Cos(way.Bearing()-from.Heading) > 0) == (m.keys&forwardKey != 0))
	},
})
