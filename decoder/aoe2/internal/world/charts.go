package world

import (
	"math"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// The score is last, because it is not read from the player's attributes.
var chartNames = [...]string{"food", "wood", "stone", "gold", "population", "age", "score"}

var chartAttributes = [...]uint8{
	schema.AttributesFood, schema.AttributesWood, schema.AttributesStone, schema.AttributesGold,
	schema.AttributesPopulation, schema.AttributesAge,
}

// charts holds one player's figures. A figure that is not known is NaN.
type charts struct {
	latest [len(chartNames)]float64
	points [len(chartNames)][][2]float64
}

func (c *charts) read(player *patch.Node, withScore bool) {
	attributes := player.Get(schema.PlayerAttributes)
	for i, field := range chartAttributes {
		if c.latest[i] = attributes.Number(field); attributes == nil {
			c.latest[i] = math.NaN()
		}
	}
	if withScore {
		c.latest[len(chartAttributes)] = score(player)
	}
}

func score(player *patch.Node) float64 {
	parts := player.Get(schema.PlayerScoreParts)
	if parts.Len() == 0 || parts.Len() > maxScoreParts {
		return math.NaN()
	}
	total := 0.0
	for _, part := range parts.All() {
		total += part.Number(schema.ScorePartPoints)
	}
	return total
}

func (c *charts) sample(t timeline.Time) {
	for i, points := range c.points {
		value := rounded(c.latest[i])
		if Finite(value) && (len(points) == 0 || points[len(points)-1][1] != value) {
			c.points[i] = append(points, [2]float64{t.Seconds(), value})
		}
	}
}

// series takes a last sample and returns every chart that has a point.
func (ps *players) series() []timeline.Series {
	all := []timeline.Series{}
	for id := range ps.byID {
		p := &ps.byID[id]
		if p.node != nil {
			p.charts.sample(ps.t)
		}
		for i, points := range p.charts.points {
			if len(points) > 0 {
				all = append(all, timeline.Series{Name: chartNames[i], Player: new(int32(id)), Team: new(p.team), Points: points})
			}
		}
	}
	return all
}

// memorySize estimates the bytes that the points and their JSON take.
func (ps *players) memorySize() (total int64) {
	for id := range ps.byID {
		for _, points := range &ps.byID[id].charts.points {
			total += 32 * int64(len(points))
		}
	}
	return total
}
