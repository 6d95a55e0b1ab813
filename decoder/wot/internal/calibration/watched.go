package calibration

import (
	"maps"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
)

// newWatchedRole makes a role for what the server tells the client about the tank
// that it watches. Up to 1.13 that is a method of the avatar, which r reads. From
// 1.14 it is a record of some shape, and r reads that with the layout inRecord.
func newWatchedRole[M message.Message](r rule[M], hasShape func(Shape) bool) *role {
	return newRole(rule[message.Several]{
		name: r.name, on: avatarMethod, inRecords: true, needs: append(r.needs, components, death),
		evidence: r.evidence, minFits: r.minFits, use: r.use,
		layouts: func(s *survey, g *group) []int {
			if g == s.records {
				return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Shapes)), func(id int) bool { return !hasShape(s.Shapes[id]) })
			}
			return r.layouts(s, g)
		},
		read: func(d *Decoder, layout int) (all message.Several) {
			if d.packet.IsCall {
				if m := r.read(d, layout); d.OK() {
					return message.Several{m}
				}
				return nil
			}
			for _, c := range d.recordsOfPacket() {
				if c.id != layout {
					continue
				}
				noted := len(d.Fields)
				d.Reset(d.packet.Payload[:c.to], d.Fields...)
				d.Seek(c.from)
				if m := r.read(d, inRecord); d.OK() {
					all, noted = append(all, m), len(d.Fields)
				}
				d.Reset(d.packet.Payload, d.Fields[:noted]...)
			}
			d.Require(len(all) > 0)
			return all
		},
		check: func(s *survey, p *packets.Packet, all message.Several) verdict {
			// The ally that is watched after the recorder's death may have records with other ids.
			if died, dead := s.deaths[s.Recorder]; dead && p.T > died+2*timeline.Second {
				return noEvidence
			}
			return r.check(s, p, all[0].(M))
		},
	})
}

const inRecord = -1
