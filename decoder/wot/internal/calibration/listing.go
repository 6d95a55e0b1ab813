package calibration

import (
	"slices"
	"sort"

	"hindsight/decoder/timeline"
)

// Listing is the roster as the client held it, which packets index into. In a
// clan battle it grows as the enemy is found. It is not safe for concurrent use.
type Listing struct {
	// Tanks is the whole roster, sorted.
	Tanks     []int32  `json:"tanks"`
	Announced []Listed `json:"announced"`
	// recent caches results, with places counted from 1: Index runs for nearly every packet.
	recent [256]struct{ id, place int32 }
}

// Listed is a tank, and the packet that first listed it.
type Listed struct {
	ID  int32         `json:"id"`
	Seq int           `json:"seq"`
	T   timeline.Time `json:"t"`
}

// Index returns a tank's place in Tanks, or -1.
func (l *Listing) Index(id int32) int {
	if answer := &l.recent[byte(id)]; answer.id == id {
		return int(answer.place) - 1
	}
	return l.search(id)
}

func (l *Listing) search(id int32) int {
	i, found := slices.BinarySearch(l.Tanks, id)
	if !found {
		i = -1
	}
	l.recent[byte(id)].id, l.recent[byte(id)].place = id, int32(i+1)
	return i
}

// at returns the tanks that were listed by packet seq, in the order announced.
func (l *Listing) at(seq int) []Listed {
	return l.Announced[:sort.Search(len(l.Announced), func(i int) bool { return l.Announced[i].Seq > seq })]
}

// sortedTanks returns the ids that were listed by the current packet. The
// server may count a tank a tick before it is announced, so just before an
// announcement the indexes are in doubt, and the reader fails.
func (d *Decoder) sortedTanks() []int32 {
	const margin = timeline.Second / 4
	all, listed := d.calibration.Listing.Announced, d.calibration.Listing.at(d.packet.Seq)
	d.Require(len(listed) == len(all) || all[len(listed)].T > d.packet.T+margin)
	if len(listed) != len(d.sorted) {
		d.sorted = d.sorted[:0]
		for _, tank := range listed {
			d.sorted = append(d.sorted, tank.ID)
		}
		slices.Sort(d.sorted)
	}
	return d.sorted
}
