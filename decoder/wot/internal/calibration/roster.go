package calibration

import (
	"cmp"
	"fmt"
	"slices"

	"hindsight/decoder/timeline"
)

// MaxTanks lies far above any mode: the largest has 60.
const MaxTanks = 512

// Member is one tank of the roster. What is unknown is zero.
type Member struct {
	ID, Team int32
	// Alias is the name that others see of a player who hides theirs.
	Name, Alias, Clan string
	Account           int64
	Tag               string
	TypeNumber        int
	FullHealth        int
	// Dead, in the Roster, means destroyed before the recording began.
	Dead bool
	// unplaced are the entry's numbers of unknown meaning. One may be the full health.
	unplaced []int
}

// Roster is the tanks of a battle, from every source that lists them.
type Roster struct {
	Members []*Member
	// Recorder is 0 when unknown.
	Recorder int32
	// Closed means that the results have listed every player, so that a tank
	// which only the stream announces is a bot that the mode spawned.
	Closed bool
	// Overfull means that tanks past MaxTanks were left out.
	Overfull bool
	byID     map[int32]*Member
}

// Get returns a member, or nil.
func (r *Roster) Get(id int32) *Member { return r.byID[id] }

// Add enters a tank, or fills the gaps in what is known of it. It returns nil
// for one that it cannot take.
func (r *Roster) Add(m Member) *Member {
	known := r.byID[m.ID]
	if known == nil && r.Closed {
		return nil
	}
	if known == nil {
		if r.Overfull = r.Overfull || len(r.Members) == MaxTanks; r.Overfull || m.ID == 0 {
			return nil
		}
		if r.byID == nil {
			r.byID = map[int32]*Member{}
		}
		known = &Member{ID: m.ID}
		r.byID[m.ID], r.Members = known, append(r.Members, known)
	}
	known.Team, known.Account = cmp.Or(known.Team, m.Team), cmp.Or(known.Account, m.Account)
	known.Name, known.Alias, known.Clan = cmp.Or(known.Name, m.Name), cmp.Or(known.Alias, m.Alias), cmp.Or(known.Clan, m.Clan)
	known.Tag, known.TypeNumber = cmp.Or(known.Tag, m.Tag), cmp.Or(known.TypeNumber, m.TypeNumber)
	known.FullHealth = cmp.Or(known.FullHealth, m.FullHealth)
	return known
}

// typeNumber reads a vehicle's type from the start of its compact descriptor.
func typeNumber(descriptor []byte) int {
	const plainVehicle = 1 // other values of these bits mark a layout that we have not seen
	if len(descriptor) < 2 || descriptor[0]&0x0f != plainVehicle {
		return 0
	}
	return int(descriptor[1])<<8 | int(descriptor[0])
}

// announce enters a tank that packet seq lists.
func (s *survey) announce(m Member, seq int) {
	first := !s.announced[m.ID] && len(s.announced) < MaxTanks
	if first {
		s.announced[m.ID] = true
		s.Listing.Announced = append(s.Listing.Announced, Listed{m.ID, seq, s.stream.Time(seq)})
	}
	known := s.Roster.Add(m)
	if known == nil {
		return
	}
	if first {
		known.Dead = m.Dead && s.stream.Time(seq) == 0
	}
	// The descriptor gives only the low two bytes of the number in the results.
	sameType := m.TypeNumber == known.TypeNumber&0xffff
	// In Onslaught a player may change tanks in the countdown, after the header is written.
	if m.TypeNumber != 0 && !sameType && (first || s.stream.Time(seq) < s.countdownEnd) {
		known.Tag, known.FullHealth, known.unplaced = "", 0, nil
		if !s.Roster.Closed { // the results have the last word
			known.TypeNumber, sameType = m.TypeNumber, true
		}
	}
	// A clan battle lists an enemy without its tank until that is seen.
	if m.TypeNumber != 0 && sameType && known.unplaced == nil {
		known.unplaced = m.unplaced
	}
}

// spawned counts the tanks that the stream announces and the roster did not take.
func (s *survey) spawned() (count int) {
	for id := range s.announced {
		if s.Roster.Get(id) == nil {
			count++
		}
	}
	return count
}

// completeRoster runs once the arena updates are read. From 1.24.1 those hold
// no roster, and it is looked for in the client's packets.
func (s *survey) completeRoster() {
	source := "arena updates"
	if len(s.Listing.Announced) == 0 {
		source = "component packets"
		s.scanEntries()
	}
	report := timeline.Role{Name: "roster", Evidence: "The stream lists no tanks in a known form, so the roster is that of the header and the results."}
	if count := len(s.Listing.Announced); count > 0 {
		report.Assigned = true
		report.Evidence = fmt.Sprintf("The %s list %d of the %d tanks.", source, count, len(s.Roster.Members))
	}
	s.Roles = append(s.Roles, report)
	s.placeFullHealth()

	slices.SortFunc(s.Roster.Members, func(a, b *Member) int { return cmp.Compare(a.ID, b.ID) })
	for _, m := range s.Roster.Members {
		m.Dead = m.Dead && s.JoinedLate // some modes list a tank as dead until it spawns
		s.Listing.Tanks = append(s.Listing.Tanks, m.ID)
		if !report.Assigned {
			s.Listing.Announced = append(s.Listing.Announced, Listed{ID: m.ID})
		}
	}
}

// placeFullHealth finds the number in the stream's entries that is the header's
// full health, and so learns it for the tanks that the header lacks.
func (s *survey) placeFullHealth() {
	votes, voters := map[int]int{}, 0
	for _, m := range s.Roster.Members {
		if m.FullHealth > 0 && m.unplaced != nil {
			votes[slices.Index(m.unplaced, m.FullHealth)]++
			voters++
		}
	}
	for column, count := range votes {
		if column < 0 || count*2 <= voters {
			continue
		}
		for _, m := range s.Roster.Members {
			if m.FullHealth == 0 && column < len(m.unplaced) {
				m.FullHealth = max(0, m.unplaced[column])
			}
		}
	}
}
