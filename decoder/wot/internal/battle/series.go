package battle

import (
	"maps"
	"slices"

	"hindsight/decoder/timeline"
)

// share is one tank's part in its team's health.
type share struct {
	health int
	// alive is 1 for a living tank, and unknown is 1 if its health is not known.
	alive, unknown int
}

// healthStep is a tank's new share.
type healthStep struct {
	t    timeline.Time
	tank *tank
	share
}

// updateTeamHealth counts a tank whose health is unknown with its full health,
// which is the most that it can have.
func (b *battle) updateTeamHealth(t *tank) {
	now := share{t.health, 1, 0}
	switch {
	case t.dead:
		now = share{}
	case !t.healthKnown:
		now = share{t.fullHealth, 1, 1}
	}
	if !t.counted || now != t.share {
		b.healthSteps = append(b.healthSteps, healthStep{b.packet.T, t, now})
		t.share, t.counted = now, true
	}
}

// healthSeries returns each team's health, its living tanks, and how many of
// those have an unknown health.
func (b *battle) healthSeries() []timeline.Series {
	// Where the full health is unknown too, a tank counts with the next health
	// that it is seen with, so that finding it is not shown as a gain.
	next := map[*tank]int{}
	for i, step := range slices.Backward(b.healthSteps) {
		if step.share == (share{0, 1, 1}) {
			b.healthSteps[i].health = next[step.tank]
		}
		next[step.tank] = b.healthSteps[i].health
	}
	series := []timeline.Series{}
	for _, name := range []string{"health", "alive", "unknown_health"} {
		counted, totals, points := map[*tank]int{}, map[int32]int{}, map[int32][][2]float64{}
		for _, step := range b.healthSteps {
			team, now := step.tank.Team, step.part(name)
			totals[team] += now - counted[step.tank]
			counted[step.tank], points[team] = now, addPoint(points[team], step.t, totals[team])
		}
		for _, team := range slices.Sorted(maps.Keys(points)) {
			series = append(series, timeline.Series{Name: name, Team: &team, Points: points[team]})
		}
	}
	return series
}

func (s share) part(series string) int {
	switch series {
	case "alive":
		return s.alive
	case "unknown_health":
		return s.unknown
	}
	return s.health
}

// addPoint keeps one point for each moment, and only those that change the value.
func addPoint(points [][2]float64, t timeline.Time, value int) [][2]float64 {
	if last := len(points) - 1; last >= 0 && points[last][0] == t.Seconds() {
		points = points[:last]
	}
	if last := len(points) - 1; last >= 0 && points[last][1] == float64(value) {
		return points
	}
	return append(points, [2]float64{t.Seconds(), float64(value)})
}
