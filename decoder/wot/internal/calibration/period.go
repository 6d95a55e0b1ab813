package calibration

import (
	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

// The periods of a battle.
const (
	Idle = iota
	Waiting
	Countdown
	Fighting
	Over
)

// Period announces a period, which ends at a time on the server's clock.
type Period struct {
	Number       int
	Ends, Length float64
	// Winner and FinishReason come with the last period.
	Winner       *int32
	FinishReason int
}

// ServerTime is the server's clock, in seconds.
type ServerTime float64

func readPeriod(t pickle.Tuple) (any, bool) {
	p := Period{Number: t.Int(0), Ends: t.Number(1), Length: t.Number(2)}
	if outcome := pickle.AsTuple(t.At(3)); p.Number == Over && len(outcome) >= 2 {
		p.Winner, p.FinishReason = new(outcome.ID(0)), outcome.Int(1)
	}
	return p, len(t) >= 3 && p.Number >= Idle && p.Number <= Over
}

// serverTime tells a player who joined late how long the battle had run.
var serverTime = &rule[ServerTime]{
	name: "server_time", on: clientPacket,
	evidence: "values lie within the period that the server had announced",
	read: func(d *Decoder, _ int) ServerTime {
		d.Require(d.Left() == 8)
		return ServerTime(d.Double("seconds"))
	},
	judge: func(s *survey, p *packets.Packet, now ServerTime) verdict {
		const slack = 60
		if s.firstPeriod == nil {
			return silent
		}
		left := s.firstPeriod.Ends - float64(now) + p.T.Seconds()
		return either(now > 1 && left > -slack && left < s.firstPeriod.Length+slack)
	},
}

// PeriodNoted is the client's own note of a period. It has no times, so it
// counts only where there are no arena updates.
type PeriodNoted int

var periodNoted = &rule[PeriodNoted]{
	name: "period", on: clientPacket,
	evidence: "packets count up through the periods, from the recording's start into the battle",
	least:    2,
	read: func(d *Decoder, _ int) PeriodNoted {
		d.Require(d.Left() == 4)
		return PeriodNoted(d.Uint("period", 4))
	},
	weigh: func(s *survey, g *group) (t tally) {
		const loading = 5 * timeline.Second
		last := 0
		for _, seq := range g.members {
			p := s.open(seq)
			number := s.decoder.Uint("", 4)
			if len(p.Payload) != 4 || number <= last || number > Over || last == 0 && p.T > loading {
				return tally{}
			}
			last = number
			t.add(fits)
		}
		if last < Fighting {
			return tally{}
		}
		return t
	},
	learn: func(s *survey, p *packets.Packet, number PeriodNoted) {
		if !s.Has(ArenaUpdateRole) && number >= Fighting && p.T == 0 {
			s.JoinedLate = true
		}
	},
}

func (s *survey) notePeriod(t timeline.Time, period Period) {
	if s.firstPeriod == nil || t == 0 {
		s.firstPeriod, s.JoinedLate = &period, period.Number >= Fighting
	}
	if period.Number >= Fighting {
		s.countdownEnd = min(s.countdownEnd, t)
	}
}
