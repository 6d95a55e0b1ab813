package calibration

import (
	"slices"

	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
	"hindsight/decoder/wot/internal/roster"
)

// The kinds of arena update. Unlike the method's number, they have never moved.
const (
	updateRoster   = 1
	updateAdded    = 2
	updatePeriod   = 3
	updateKill     = 6
	updateCapture  = 8
	updateCaptured = 9
	updateChanged  = 11
)

var updateReaders = map[int]func(pickle.Tuple) (message.Message, bool){
	updateRoster:  readRoster,
	updateAdded:   readOneMember,
	updateChanged: readOneMember,
	updatePeriod:  readPeriod,
	updateKill:    readKill,
	updateCapture: readCapture,
	updateCaptured: func(t pickle.Tuple) (message.Message, bool) {
		return message.Captured{Team: t.ID(0), Base: t.Int(1)}, len(t) >= 2
	},
}

// ArenaUpdateRole is the name of the role that tells the periods.
const ArenaUpdateRole = "arena_update"

var arenaUpdate = newRole(rule[message.Message]{
	name: ArenaUpdateRole, on: avatarMethod,
	evidence: "updates of a known kind hold the pickle that it should have",
	read:     readUpdate,
	// Updates of other kinds say nothing, so a sample might miss all the evidence.
	checkGroup: func(s *survey, g *group) (t score) {
		for _, seq := range g.members {
			s.open(seq)
			kind, _ := s.decoder.Uint("", 1), s.decoder.Blob()
			if !s.decoder.OK() || s.decoder.Left() > 0 {
				t.add(contradicts)
			} else if updateReaders[kind] != nil {
				// A kind whose pickle has changed says nothing against the others.
				s.open(seq)
				if readUpdate(s.decoder, 0); s.decoder.OK() {
					t.add(fits)
				}
			}
			if t.fits == sampleSize || t.contradicts == t.fits+giveUpAt {
				break
			}
		}
		return t
	},
	learn: func(s *survey, p *packets.Packet, update message.Message) {
		switch m := update.(type) {
		case message.Announced:
			for _, member := range m {
				s.announce(member, p.Seq)
			}
		case message.Kill:
			s.noteDeath(m.Victim, p.T)
		case message.Period:
			s.notePeriod(p.T, m)
		default: // calibration needs no other kind
		}
	},
})

func readUpdate(d *Decoder, _ int) message.Message {
	kind, blob := d.Uint("kind", 1), d.Blob()
	read := updateReaders[kind]
	d.Require(read != nil && d.Left() == 0)
	if !d.OK() {
		return nil
	}
	update, known := d.updates[d.packet.Seq]
	if !known {
		if value := d.pickled("value", blob); d.OK() {
			if m, ok := read(pickle.AsTuple(value)); ok {
				update = m
				if d.Tracing() {
					d.nameUpdate(kind)
				}
			}
		}
		if d.updates != nil {
			d.updates[d.packet.Seq] = update
		}
	}
	d.Require(update != nil)
	return update
}

// unreadUpdates counts the updates of a known kind whose pickle is bad or past a limit.
func (s *survey) unreadUpdates() (first, count int) {
	g := s.groupOf(ArenaUpdateRole)
	if g == nil {
		return 0, 0
	}
	for _, seq := range slices.Backward(g.members) {
		if s.decoder.updates[int(seq)] != nil {
			continue
		}
		if s.open(seq); updateReaders[s.decoder.Uint("", 1)] != nil {
			first, count = int(seq), count+1
		}
	}
	return first, count
}

func readKill(t pickle.Tuple) (message.Message, bool) {
	// In all but old clients the equipment used comes before the reason.
	return message.Kill{Victim: t.ID(0), Killer: t.ID(1), Reason: t.Int(min(3, len(t)-1))}, len(t) >= 3 && t.ID(0) != 0
}

func readCapture(t pickle.Tuple) (message.Message, bool) {
	c := message.Capture{Team: t.ID(0), Base: t.Int(1), Points: t.Int(2), Stopped: len(t) > 3 && t.Int(min(5, len(t)-1)) != 0}
	if len(t) >= 6 {
		c.SecondsLeft, c.Invaders = new(t.Int(3)), new(t.Int(4))
	}
	return c, len(t) >= 3
}

func readOneMember(t pickle.Tuple) (message.Message, bool) { return readRoster(pickle.Tuple{[]any(t)}) }

func readRoster(list pickle.Tuple) (message.Message, bool) {
	var members message.Announced
	for _, item := range list {
		t := pickle.AsTuple(item)
		if len(t) < 5 || t.ID(0) == 0 {
			return nil, false
		}
		member := roster.Member{
			ID: t.ID(0), TypeNumber: typeNumber([]byte(t.String(1))), Name: t.String(2), Team: t.ID(3),
			Dead: t.Int(4) == 0, StreamAccount: int64(t.Int(7)), Clan: t.String(8), Alias: t.String(21),
		}
		for i := 9; i < len(t); i++ {
			member.Unidentified = append(member.Unidentified, t.Int(i))
		}
		members = append(members, member)
	}
	return members, len(members) > 0
}
