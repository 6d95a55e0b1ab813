package analysis

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/positions"
)

// Fight is a cluster of damage in time and place.
type Fight struct {
	Start timeline.Time `json:"start"`
	End   timeline.Time `json:"end"`
	// Bounds hold every tank at the moment that it was damaged: min x, min y, max x, max y.
	Bounds [4]float64 `json:"bounds"`
	// Squares are those of the minimap's grid in which most of the damage was taken, the worst first.
	Squares []string `json:"squares"`
	Sides   []Side   `json:"sides"`

	damage []timeline.Event
}

// Side is one team's part in a fight.
type Side struct {
	Team int32 `json:"team"`
	// Tanks dealt or took a hit in it, from any range.
	Tanks []int32 `json:"tanks"`
	// Taken is the health that the team lost in it, and Lost its tanks that were destroyed.
	Taken float64 `json:"taken"`
	Lost  []int32 `json:"lost"`
}

const (
	// A fight goes on while damage follows within this time and distance.
	longestPause = 30 * timeline.Second
	fightRadius  = 130
	// exchangeRange is how far apart two tanks that damage each other still are in one fight.
	exchangeRange = 350
	// maxDrift keeps a push across the map from being one fight.
	maxDrift = 330
	// A cluster is a fight if it has this share of the damage seen, or a third of that and two kills.
	leastShare = 0.07
	// maxRecent and maxOpen bound the work on a crafted file.
	maxRecent, maxOpen = 64, 32
)

func metres(a, b timeline.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

type cluster struct {
	damage []timeline.Event
	// sum is that of the places, for their centre.
	sum timeline.Point
}

// distance returns how far damage lies from the cluster's recent damage, or infinity if it is no part of it.
func (c *cluster) distance(e timeline.Event) float64 {
	count, least := float64(len(c.damage)), math.Inf(1)
	if metres(*e.At, timeline.Point{X: c.sum.X / count, Y: c.sum.Y / count}) > maxDrift {
		return least
	}
	for _, other := range slices.Backward(c.damage[max(0, len(c.damage)-maxRecent):]) {
		if e.T-other.T > longestPause {
			break
		}
		gap := metres(*e.At, *other.At)
		if gap <= fightRadius || gap <= exchangeRange && (*other.Actor == *e.Target || *other.Target == *e.Actor) {
			least = min(least, gap)
		}
	}
	return least
}

func clusterDamage(events []timeline.Event) (all []*cluster) {
	var open []*cluster
	for _, e := range events {
		if e.Kind != timeline.Damage || e.At == nil {
			continue
		}
		open = slices.DeleteFunc(open, func(c *cluster) bool { return e.T-c.damage[len(c.damage)-1].T > longestPause })
		var nearest *cluster
		least := math.Inf(1)
		for _, c := range open[max(0, len(open)-maxOpen):] {
			if gap := c.distance(e); gap < least {
				nearest, least = c, gap
			}
		}
		if nearest == nil {
			nearest = &cluster{}
			open, all = append(open, nearest), append(all, nearest)
		}
		nearest.damage, nearest.sum = append(nearest.damage, e), timeline.Point{X: nearest.sum.X + e.At.X, Y: nearest.sum.Y + e.At.Y}
	}
	return all
}

func sum(events []timeline.Event) (total float64) {
	for _, e := range events {
		total += amount(e)
	}
	return total
}

func (b *Battle) findFights(events []timeline.Event, teams map[int32]int32) []Fight {
	// In a recording that stops early, a few hits may be all the damage and still no fight.
	var health float64
	for _, line := range b.lines("health") {
		health += line[0][1]
	}
	fights, total := []Fight{}, max(sum(events), health/3, 1)
	for _, c := range clusterDamage(events) {
		share := sum(c.damage) / total
		if share < leastShare/3 {
			continue
		}
		f, lost := describeFight(c.damage, events, teams, b.Map.Bounds), 0
		for _, side := range f.Sides {
			lost += len(side.Lost)
		}
		if share >= leastShare || lost >= 2 {
			fights = append(fights, f)
		}
	}
	return fights
}

func describeFight(damage, events []timeline.Event, teams map[int32]int32, mapBounds [4]float64) Fight {
	first := damage[0]
	f := Fight{Start: first.T, End: damage[len(damage)-1].T, Bounds: [4]float64{first.At.X, first.At.Y, first.At.X, first.At.Y}, damage: damage}
	sides, bySquare, lastDamaged := map[int32]*Side{}, map[string]float64{}, map[int32]timeline.Time{}
	join := func(tank int32) *Side {
		side := cmp.Or(sides[teams[tank]], &Side{Team: teams[tank], Lost: []int32{}})
		if sides[side.Team] = side; !slices.Contains(side.Tanks, tank) {
			side.Tanks = append(side.Tanks, tank)
		}
		return side
	}
	for _, e := range damage {
		join(*e.Actor)
		join(*e.Target).Taken += amount(e)
		bySquare[square(mapBounds, *e.At)] += amount(e)
		lastDamaged[*e.Target] = e.T
		f.Bounds = [4]float64{min(f.Bounds[0], e.At.X), min(f.Bounds[1], e.At.Y), max(f.Bounds[2], e.At.X), max(f.Bounds[3], e.At.Y)}
	}
	for _, e := range events {
		damagedAt, damaged := lastDamaged[*e.Target]
		switch {
		case e.Kind == timeline.Kill && damaged && max(e.T-damagedAt, damagedAt-e.T) <= timeline.Second:
			side := join(*e.Target)
			side.Lost = append(side.Lost, *e.Target)
		case e.Kind == hit && e.T >= f.Start && e.T <= f.End && e.At != nil && f.distance(*e.At) == 0:
			join(*e.Actor)
			join(*e.Target)
		}
	}
	for _, team := range slices.Sorted(maps.Keys(sides)) {
		f.Sides = append(f.Sides, *sides[team])
	}
	f.Squares = worstSquares(bySquare)
	return f
}

// distance returns how far a place lies outside the fight's bounds.
func (f *Fight) distance(at timeline.Point) float64 {
	return math.Hypot(max(0, f.Bounds[0]-at.X, at.X-f.Bounds[2]), max(0, f.Bounds[1]-at.Y, at.Y-f.Bounds[3]))
}

func square(bounds [4]float64, at timeline.Point) string {
	const rows, columns = "ABCDEFGHJK", "1234567890"
	column, row := positions.Project(bounds, at, len(rows))
	clamp := func(v float64) int { return int(max(0, min(v, float64(len(rows)-1)))) }
	return string([]byte{rows[clamp(row)], columns[clamp(column)]})
}

// worstSquares returns up to three squares, and stops once they hold most of the damage.
func worstSquares(damage map[string]float64) []string {
	const most, enough = 3, 0.75
	squares, total := slices.Sorted(maps.Keys(damage)), 0.0
	slices.SortStableFunc(squares, func(a, b string) int { return cmp.Compare(damage[b], damage[a]) })
	for _, name := range squares {
		total += damage[name]
	}
	count := 0
	for held := 0.0; count < min(most, len(squares)) && held <= enough*total; count++ {
		held += damage[squares[count]]
	}
	return squares[:count]
}
