package analysis

import (
	"maps"
	"slices"
	"sort"

	"hindsight/decoder/timeline"
)

// Lead is one team's health less the other's, over time.
type Lead struct {
	// Team is the recorder's, or else the first.
	Team   int32        `json:"team"`
	Points [][2]float64 `json:"points"`
	// Turn is nil unless the winner came from behind.
	Turn *Turn `json:"turn"`
}

// Turn is the moment from which the losing team's largest lead went.
type Turn struct {
	T    timeline.Time `json:"t"`
	Team int32         `json:"team"`
	Lead float64       `json:"lead"`
	// Level is when that team was no longer ahead, for good.
	Level timeline.Time `json:"level"`
	// Fight is the index of the fight that cost the team most between T and Level, if that was a third of the lead.
	Fight *int `json:"fight,omitempty"`
}

// leastLead is the share of its starting health by which the loser must have led.
// Health lost out of sight shows late, and makes smaller leads that never were.
const leastLead = 0.1

// valueAt reads a line whose values hold until the next point.
func valueAt(points [][2]float64, seconds float64) float64 {
	if i := sort.Search(len(points), func(i int) bool { return points[i][0] > seconds }); i > 0 {
		return points[i-1][1]
	}
	return 0
}

func (b *Battle) lines(name string) map[int32][][2]float64 {
	lines := map[int32][][2]float64{}
	for _, s := range b.Series {
		if s.Name == name && s.Team != nil && len(s.Points) > 0 {
			lines[*s.Team] = s.Points
		}
	}
	return lines
}

func (b *Battle) lead() *Lead {
	health, unknown := b.lines("health"), b.lines("unknown_health")
	teams := slices.Sorted(maps.Keys(health))
	if len(teams) != 2 {
		return nil
	}
	if i := slices.IndexFunc(b.Players, func(p timeline.Player) bool { return b.Recorder != nil && p.ID == *b.Recorder }); i >= 0 && b.Players[i].Team == teams[1] {
		slices.Reverse(teams)
	}
	var times []float64
	for _, point := range slices.Concat(health[teams[0]], health[teams[1]]) {
		times = append(times, point[0])
	}
	slices.Sort(times)
	lead := &Lead{Team: teams[0]}
	for _, t := range slices.Compact(times) {
		lead.Points = append(lead.Points, [2]float64{t, valueAt(health[teams[0]], t) - valueAt(health[teams[1]], t)})
	}
	if b.WinnerTeam == nil || !slices.Contains(teams, *b.WinnerTeam) {
		return lead
	}
	loser, sign := teams[0], 1.0
	if *b.WinnerTeam == loser {
		loser, sign = teams[1], -1
	}
	turn, last := Turn{Team: loser}, len(lead.Points)-1
	for i, point := range lead.Points[:last] {
		ahead, next := sign*point[1], timeline.Seconds(lead.Points[i+1][0])
		if ahead > 0 {
			turn.Level = next
		}
		// A lead holds until the next point, so the turn is just before that.
		if ahead >= turn.Lead && valueAt(unknown[teams[0]], point[0])+valueAt(unknown[teams[1]], point[0]) == 0 {
			turn.T, turn.Lead = next-1, ahead
		}
	}
	if turn.Lead >= leastLead*health[loser][0][1] && turn.Lead > 0 && sign*lead.Points[last][1] <= 0 {
		lead.Turn = &turn
	}
	return lead
}

func (turn *Turn) findFight(fights []Fight, teams map[int32]int32) {
	worst := turn.Lead / 3
	for i, f := range fights {
		var net float64
		for _, e := range f.events {
			switch {
			case e.T < turn.T || e.T > turn.Level:
			case teams[*e.Target] == turn.Team:
				net += amount(e)
			default:
				net -= amount(e)
			}
		}
		if net >= worst {
			worst, turn.Fight = net, &i
		}
	}
}
