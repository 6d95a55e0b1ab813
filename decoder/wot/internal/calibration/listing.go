package calibration

import (
	"slices"
	"sort"
)

// Listing is the roster as the client held it, which packets index into. In a
// clan battle it grows as the enemy is found.
type Listing struct {
	// Tanks is the whole roster, sorted.
	Tanks     []int32  `json:"tanks"`
	Announced []Listed `json:"announced"`
}

// Listed is a tank, and the packet that first listed it.
type Listed struct {
	ID  int32 `json:"id"`
	Seq int   `json:"seq"`
}

// Index returns a tank's place in Tanks, or -1.
func (l *Listing) Index(id int32) int {
	if len(l.Tanks) == 0 {
		return -1
	}
	// This runs for nearly every packet, and a battle's ids are mostly consecutive.
	if i := int(id) - int(l.Tanks[0]); uint(i) < uint(len(l.Tanks)) && l.Tanks[i] == id {
		return i
	}
	if i, found := slices.BinarySearch(l.Tanks, id); found {
		return i
	}
	return -1
}

// at returns the tanks that were listed by packet seq, in the order announced.
func (l *Listing) at(seq int) []Listed {
	return l.Announced[:sort.Search(len(l.Announced), func(i int) bool { return l.Announced[i].Seq > seq })]
}

// sortedTanks returns the ids that were listed by the packet in hand.
func (d *Decoder) sortedTanks() []int32 {
	if listed := d.calibration.Listing.at(d.packet.Seq); len(listed) != len(d.sorted) {
		d.sorted = d.sorted[:0]
		for _, tank := range listed {
			d.sorted = append(d.sorted, tank.ID)
		}
		slices.Sort(d.sorted)
	}
	return d.sorted
}
