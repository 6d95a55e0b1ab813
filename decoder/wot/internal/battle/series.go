package battle

import (
	"maps"
	"slices"

	"hindsight/decoder/timeline"
)

// healthStep is a change in a team's health.
type healthStep struct {
	t      timeline.Time
	team   int32
	change int
}

// updateTeamHealth counts a tank from the start with the first
// health that it is known to have, so that finding it is not shown as a gain.
func (b *battle) updateTeamHealth(t *tank) {
	share := t.health
	switch {
	case t.dead:
		share = 0
	case !t.healthKnown:
		return
	}
	if !t.everCounted {
		t.everCounted, t.initial, t.counted = true, share, share
	}
	if share != t.counted {
		b.healthSteps = append(b.healthSteps, healthStep{b.packet.T, t.Team, share - t.counted})
		t.counted = share
	}
}

func (b *battle) healthSeries() []timeline.Series {
	totals := map[int32]int{}
	for i := range b.tanks {
		totals[b.tanks[i].Team] += b.tanks[i].initial
	}
	points := map[int32][][2]float64{}
	for team, total := range totals {
		points[team] = [][2]float64{{b.Clock.first.Seconds(), float64(total)}}
	}
	for _, step := range b.healthSteps {
		totals[step.team] += step.change
		line := points[step.team]
		if line[len(line)-1][0] == step.t.Seconds() {
			line = line[:len(line)-1]
		}
		points[step.team] = append(line, [2]float64{step.t.Seconds(), float64(totals[step.team])})
	}
	series := []timeline.Series{}
	for _, team := range slices.Sorted(maps.Keys(points)) {
		series = append(series, timeline.Series{Name: "health", Team: &team, Points: points[team]})
	}
	return series
}
