package engine

import (
	"cmp"
	"math"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/facts"
)

// gameMap returns the map. An unknown one is the smallest square of whole
// hundreds of metres that holds every position.
func (r *replay) gameMap() *timeline.Map {
	const step, usualSize = 100, 1000
	m := r.Map
	if m == nil {
		extent := cmp.Or(r.outcome.Extent, &[4]float64{-usualSize / 2, -usualSize / 2, usualSize / 2, usualSize / 2})
		x, y := math.Floor(extent[0]/step)*step, math.Floor(extent[1]/step)*step
		size := max(step, math.Ceil(max(extent[2]-x, extent[3]-y)/step)*step)
		m = &timeline.Map{Key: cmp.Or(r.header.MapKey, "unknown"), Bounds: [4]float64{x, y, x + size, y + size}, BoundsEstimated: true}
		r.warn("The map %q is not known, so its bounds are estimated and its bases are not shown.", m.Key)
	}
	m.Name = cmp.Or(m.Name, r.header.MapName, m.Key)
	return m
}

// sides tells on which side of the map each team started. A team's number does
// not say: in an assault, team 1 may start where team 2 does in a standard battle.
func (r *replay) sides(m *timeline.Map) map[int32]int {
	for _, member := range r.Findings.Roster.Members {
		if member.Team != 1 && member.Team != 2 {
			return nil
		}
	}
	// The enemy's start is rarely seen, so a team's side also gives the other's.
	for _, starts := range []map[int32]timeline.Point{r.outcome.Starts, facts.Starts(m)} {
		for team := int32(1); team <= 2; team++ {
			if start, known := starts[team]; known {
				if side := sideOf(start, m); side != 0 {
					return map[int32]int{team: side, 3 - team: 3 - side}
				}
				return nil
			}
		}
	}
	return nil
}

// sideOf returns the side that a place is nearer to, or 0 if it lies between them.
func sideOf(at timeline.Point, m *timeline.Map) int {
	// On an unknown map side 1 is the south or the west. The slant keeps the corners off the dividing line.
	first, second := timeline.Point{X: -150, Y: -350}, timeline.Point{X: 150, Y: 350}
	if len(m.Sides) == 2 {
		first, second = m.Sides[0], m.Sides[1]
	}
	dx, dy := second.X-first.X, second.Y-first.Y
	switch along := ((at.X-first.X)*dx + (at.Y-first.Y)*dy) / (dx*dx + dy*dy); {
	case along < 0.4:
		return 1
	case along > 0.6:
		return 2
	}
	return 0
}
