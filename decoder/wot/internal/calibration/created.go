package calibration

import (
	"fmt"
	"sort"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

// Appeared is a create packet, with what was found among a tank's properties.
type Appeared struct {
	packets.Create
	Health *int
	Angles *GunAngles
}

// HealthMarker finds the health among a create packet's properties. Those have
// no lengths, so it goes by the subtype bytes of the health and its neighbours.
type HealthMarker struct {
	Subtype byte `json:"subtype"`
	// Alone means that the gun angles do not come just before, as in early 2012.
	Alone bool `json:"alone,omitempty"`
}

// find returns the offset of the health's two bytes, or -1.
func (m HealthMarker) find(properties []byte) int {
	const anglesWithin, aloneWithin = 24, 160
	for i := range min(len(properties)-5, aloneWithin) {
		p := properties[i:]
		if !m.Alone && i < anglesWithin && p[0] == m.Subtype-1 && p[3] == m.Subtype {
			return i + 4
		}
		if m.Alone && p[0] == m.Subtype && p[3] == m.Subtype+1 && p[5] == m.Subtype+2 {
			return i + 1
		}
	}
	return -1
}

func (d *Decoder) readCreate() Appeared {
	a := Appeared{Create: d.Create()}
	marker := d.calibration.Created
	if marker == nil || d.calibration.Listing.Index(a.Entity) < 0 {
		return a
	}
	if at := marker.find(a.Properties); at >= 0 {
		at += d.Offset()
		if !marker.Alone && d.calibration.Has(gunAngles.name) {
			d.Seek(at - 3)
			a.Angles = new(d.gunAngles())
		}
		d.Seek(at)
		a.Health = new(d.Int16("health"))
	}
	return a
}

// sighting is a tank's create packet, with the most and least health that it can have had.
type sighting struct {
	properties  []byte
	least, most int
}

// findCreatedHealth picks the marker whose values agree with the health that
// the tanks are told to have before and after, and with the header.
func (s *survey) findCreatedHealth() {
	const highestSubtype = 48
	sightings := s.sightings()
	var best tally
	for _, alone := range []bool{false, true} {
		for subtype := byte(1); subtype <= highestSubtype; subtype++ {
			marker := HealthMarker{subtype, alone}
			t := marker.test(sightings)
			if t.fits > best.fits && t.fits*10 >= len(sightings)*9 && s.plausible(marker) {
				best, s.Created = t, &marker
			}
		}
	}
	report := timeline.Role{Name: "health_at_sight", Evidence: "No property of the tanks that come into sight agrees with their health."}
	if s.Created != nil {
		report.Assigned, report.Type, report.Packets = true, new(uint32(packets.TypeCreate)), best.fits
		report.Subtype = new(uint32(s.Created.Subtype))
		report.Evidence = fmt.Sprintf("%d of %d tanks checked come into sight with a health that agrees with what is known before and after.", best.fits, len(sightings))
	}
	s.Roles = append(s.Roles, report)
}

// plausible rules out a marker that nothing could have contradicted. With no
// damage and no full health in the header, the gun angles must vouch for it.
func (s *survey) plausible(m HealthMarker) bool {
	for _, a := range s.Assignments {
		if a.Role == healthProperty.name || a.Role == gunAngles.name && a.Group.Subtype+1 == uint32(m.Subtype) {
			return true
		}
	}
	recorder := s.Roster.Get(s.Roster.Recorder)
	return recorder != nil && recorder.FullHealth > 0
}

func (m HealthMarker) test(sightings []sighting) (t tally) {
	for _, seen := range sightings {
		at := m.find(seen.properties)
		if at < 0 {
			t.add(contradicts)
		} else {
			health := int(int16(uint16(seen.properties[at]) | uint16(seen.properties[at+1])<<8))
			t.add(either(health >= seen.least && health <= seen.most))
		}
		if t.contradicts*10 > len(sightings) {
			break
		}
	}
	return t
}

// sightings returns each tank's first create packet. Later ones may follow a
// repair or a respawn, and a wreck's may leave its health out.
func (s *survey) sightings() []sighting {
	const mostHealth = 1<<15 - 1
	var all []sighting
	for _, member := range s.Roster.Members {
		tank := s.tanks[member.ID]
		if len(tank.creates) == 0 || member.Dead {
			continue
		}
		p := s.open(tank.creates[0])
		seen := sighting{properties: s.decoder.Create().Properties, least: 1, most: mostHealth}
		if next := sort.Search(len(tank.health), func(i int) bool { return tank.health[i].seq > p.Seq }); next < len(tank.health) {
			seen.least = max(1, tank.health[next].value)
		} else if p.T > 0 {
			seen.least = -mostHealth // it may be a wreck
		}
		if member.FullHealth > 0 {
			seen.most = member.FullHealth * 5 / 4 // equipment adds to what the header says
			if p.T == 0 && !s.JoinedLate {
				seen.least = member.FullHealth * 3 / 4
			}
		}
		all = append(all, seen)
	}
	return all
}
