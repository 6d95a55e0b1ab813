package calibration

import (
	"cmp"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

func readPeriod(t pickle.Tuple) (message.Message, bool) {
	p := message.Period{Number: t.Int(0), Ends: t.Number(1), Length: t.Number(2)}
	if outcome := pickle.AsTuple(t.At(3)); p.Number == message.Over && len(outcome) >= 2 {
		p.Winner, p.FinishReason = new(outcome.ID(0)), outcome.Int(1)
	}
	return p, len(t) >= 3 && p.Number >= message.Idle && p.Number <= message.Over
}

// serverTime gives the battle clock of a player who joined late.
var serverTime = newRole(rule[message.ServerTime]{
	name: "server_time", on: clientPacket, needs: []*role{arenaUpdate},
	evidence: "values lie within the period that the server had announced",
	read: func(d *Decoder, _ int) message.ServerTime {
		d.Require(d.Left() == 8)
		return message.ServerTime(d.Double("seconds"))
	},
	check: func(s *survey, p *packets.Packet, now message.ServerTime) verdict {
		const slack = 60
		if s.firstPeriod == nil {
			return noEvidence
		}
		left := s.firstPeriod.Ends - float64(now) + p.T.Seconds()
		return fitsIf(now > 1 && left > -slack && left < s.firstPeriod.Length+slack)
	},
	learn: func(s *survey, p *packets.Packet, now message.ServerTime) {
		s.serverZero = cmp.Or(s.serverZero, new(float64(now)-p.T.Seconds()))
	},
})

var clientPeriod = newRole(rule[message.ClientPeriod]{
	name: "period", on: clientPacket, needs: []*role{arenaUpdate},
	evidence: "packets count up through the periods, from the recording's start into the battle",
	minFits:  2,
	read: func(d *Decoder, _ int) message.ClientPeriod {
		d.Require(d.Left() == 4)
		return message.ClientPeriod(d.Uint("period", 4))
	},
	checkGroup: func(s *survey, g *group, _ int) (t score) {
		const loading = 5 * timeline.Second
		last := 0
		for _, seq := range g.members {
			p := s.open(seq)
			number := s.decoder.Uint("", 4)
			if len(p.Payload) != 4 || number <= last || number > message.Over || last == 0 && p.T > loading {
				return score{}
			}
			last = number
			t.add(fits)
		}
		if last < message.Fighting {
			return score{}
		}
		return t
	},
	learn: func(s *survey, p *packets.Packet, number message.ClientPeriod) {
		if !s.Has(ArenaUpdateRole) && number >= message.Fighting && p.T == 0 {
			s.JoinedLate = true
		}
	},
})

func (s *survey) notePeriod(t timeline.Time, period message.Period) {
	if s.firstPeriod == nil || t == 0 {
		s.firstPeriod, s.JoinedLate = &period, period.Number >= message.Fighting
	}
	if period.Number >= message.Fighting {
		s.countdownEnd = min(s.countdownEnd, t)
	}
}
