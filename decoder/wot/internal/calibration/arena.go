package calibration

import (
	"slices"

	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

// Kill is a tank's destruction. Killer is 0 for nobody.
type Kill struct {
	Victim, Killer int32
	Reason         int
}

// Capture is the state of a base. Older clients do not tell all of it.
type Capture struct {
	Team                  int32
	Base, Points          int
	SecondsLeft, Invaders *int
	Stopped               bool
}

// Captured says that a team's base has fallen.
type Captured struct {
	Team int32
	Base int
}

// Announced is tanks that join the roster, or that changed in it.
type Announced []Member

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

var updateReaders = map[int]func(pickle.Tuple) (message any, ok bool){
	updateRoster:   readRoster,
	updateAdded:    readOneMember,
	updateChanged:  readOneMember,
	updatePeriod:   readPeriod,
	updateKill:     readKill,
	updateCapture:  readCapture,
	updateCaptured: func(t pickle.Tuple) (any, bool) { return Captured{t.ID(0), t.Int(1)}, len(t) >= 2 },
}

// ArenaUpdateRole is the name of the role that tells the periods.
const ArenaUpdateRole = "arena_update"

var arenaUpdate = &rule[any]{
	name: ArenaUpdateRole, on: avatarMethod,
	evidence: "updates of a known kind hold the pickle that it should have",
	read:     readUpdate,
	// Updates of other kinds say nothing, so a sample might miss all the evidence.
	weigh: func(s *survey, g *group) (t tally) {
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
			if t.fits == sampleSize || t.contradicts == t.fits+hopeless {
				break
			}
		}
		return t
	},
	learn: func(s *survey, p *packets.Packet, message any) {
		switch m := message.(type) {
		case Announced:
			for _, member := range m {
				s.announce(member, p.Seq)
			}
		case Kill:
			s.noteDeath(m.Victim, p.T)
		case Period:
			s.notePeriod(p.T, m)
		}
	},
}

func readUpdate(d *Decoder, _ int) any {
	read, blob := updateReaders[d.Uint("kind", 1)], d.Blob()
	d.Require(read != nil && d.Left() == 0)
	if !d.OK() {
		return nil
	}
	message, known := d.updates[d.packet.Seq]
	if !known {
		if value := d.pickled("value", blob); d.OK() {
			if m, ok := read(pickle.AsTuple(value)); ok {
				message = m
			}
		}
		if d.updates != nil {
			d.updates[d.packet.Seq] = message
		}
	}
	d.Require(message != nil)
	return message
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

func readKill(t pickle.Tuple) (any, bool) {
	// In all but old clients the equipment used comes before the reason.
	return Kill{t.ID(0), t.ID(1), t.Int(min(3, len(t)-1))}, len(t) >= 3 && t.ID(0) != 0
}

func readCapture(t pickle.Tuple) (any, bool) {
	c := Capture{Team: t.ID(0), Base: t.Int(1), Points: t.Int(2), Stopped: len(t) > 3 && t.Int(min(5, len(t)-1)) != 0}
	if len(t) >= 6 {
		c.SecondsLeft, c.Invaders = new(t.Int(3)), new(t.Int(4))
	}
	return c, len(t) >= 3
}

func readOneMember(t pickle.Tuple) (any, bool) { return readRoster(pickle.Tuple{[]any(t)}) }

func readRoster(list pickle.Tuple) (any, bool) {
	var members Announced
	for _, item := range list {
		t := pickle.AsTuple(item)
		if len(t) < 5 || t.ID(0) == 0 {
			return nil, false
		}
		member := Member{
			ID: t.ID(0), TypeNumber: typeNumber([]byte(t.String(1))), Name: t.String(2), Team: t.ID(3),
			Dead: t.Int(4) == 0, Account: int64(t.Int(7)), Clan: t.String(8), Alias: t.String(21),
		}
		for i := 9; i < len(t); i++ {
			member.unplaced = append(member.unplaced, t.Int(i))
		}
		members = append(members, member)
	}
	return members, len(members) > 0
}
