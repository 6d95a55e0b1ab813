package calibration

import (
	"cmp"
	"fmt"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/roster"
)

// TypeNumber reads a vehicle's type from the start of its compact descriptor.
func TypeNumber(descriptor []byte) int {
	// The first byte is the nation, and in its low bits the width of the id that follows.
	const shortID, longID = 1, 3
	switch {
	case len(descriptor) >= 2 && descriptor[0]&0x0f == shortID:
		return int(descriptor[1])<<8 | int(descriptor[0])
	case len(descriptor) >= 3 && descriptor[0]&0x0f == longID:
		return int(le.Uint16(descriptor[1:]))<<8 | int(descriptor[0]&0xf0) | shortID
	}
	return 0
}

// announce enters a tank that packet seq lists.
func (s *survey) announce(m roster.Member, seq int) {
	if m.Spectator && s.Roster.Get(m.ID) == nil {
		if len(s.spectators) < roster.MaxTanks {
			s.spectators[m.Name] = true
		}
		return
	}
	first := !s.announced[m.ID] && len(s.announced) < roster.MaxTanks
	if first {
		s.announced[m.ID] = true
		s.Listing.Announced = append(s.Listing.Announced, Listed{m.ID, seq, s.stream.Time(seq)})
	}
	known := s.Roster.Add(m)
	if known == nil {
		return
	}
	if first {
		known.Dead = m.Dead && (s.stream.Time(seq) == 0 || s.Has(ArenaUpdateRole) && s.firstPeriod == nil)
	}
	sameType := m.TypeNumber == known.TypeNumber
	// In Onslaught a player may change tanks in the countdown, after the header is written.
	if m.TypeNumber != 0 && !sameType && (first || s.stream.Time(seq) < s.countdownEnd) {
		known.Tag, known.FullHealth, known.Unidentified = "", 0, nil
		if !s.Roster.Closed { // the results' type is kept
			known.TypeNumber, sameType = m.TypeNumber, true
		}
	}
	// A clan battle lists an enemy without its tank until that is seen.
	if m.TypeNumber != 0 && sameType && known.Unidentified == nil {
		known.Unidentified = m.Unidentified
	}
}

// countBots counts the tanks that the stream announces and the roster did not take.
func (s *survey) countBots() (count int) {
	for id := range s.announced {
		if s.Roster.Get(id) == nil {
			count++
		}
	}
	return count
}

// tankList completes the roster, and then groups the tanks' packets. From 1.24.1
// the arena updates hold no roster, and it is looked for in the client's packets.
var tankList = &role{name: "roster", needs: []*role{arenaUpdate}, find: func(s *survey) timeline.Role {
	report := s.completeRoster()
	s.groupTanks()
	s.Recorder = s.Roster.Recorder
	return report
}}

func (s *survey) completeRoster() timeline.Role {
	source := "arena updates"
	if len(s.Listing.Announced) == 0 {
		source = "component packets"
		s.scanEntries()
	}
	report := timeline.Role{Evidence: "The stream lists no tanks in a known form, so the roster is that of the header and the results."}
	if count := len(s.Listing.Announced); count > 0 {
		report.Assigned = true
		report.Evidence = fmt.Sprintf("The %s list %d of the %d tanks.", source, count, len(s.Roster.Members))
	}
	s.findFullHealth()
	s.Roster.FindRecorder()

	slices.SortFunc(s.Roster.Members, func(a, b *roster.Member) int { return cmp.Compare(a.ID, b.ID) })
	for _, m := range s.Roster.Members {
		m.Dead = m.Dead && s.JoinedLate // some modes list a tank as dead until it spawns
		s.Listing.Tanks = append(s.Listing.Tanks, m.ID)
		if !report.Assigned {
			s.Listing.Announced = append(s.Listing.Announced, Listed{ID: m.ID})
		}
	}
	return report
}

// findFullHealth finds the number in the stream's entries that is the header's
// full health, and so learns it for the tanks that the header lacks.
func (s *survey) findFullHealth() {
	votes, total := map[int]int{}, 0
	for _, m := range s.Roster.Members {
		if m.FullHealth > 0 && m.Unidentified != nil {
			votes[slices.Index(m.Unidentified, m.FullHealth)]++
			total++
		}
	}
	for column, count := range votes {
		if column < 0 || count*2 <= total {
			continue
		}
		for _, m := range s.Roster.Members {
			if m.FullHealth == 0 && column < len(m.Unidentified) {
				m.FullHealth = max(0, m.Unidentified[column])
			}
		}
	}
}
