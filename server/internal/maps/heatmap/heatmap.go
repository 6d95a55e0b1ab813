// Package heatmap sums many battles on one map: presence, deaths or damage all over it, who stands at one place, and the usual routes.
package heatmap

import (
	"cmp"
	"context"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/battle/positions"
	"hindsight/store"
)

const (
	gridSize        = 128
	maxListedDeaths = 5000
)

var units = map[string]string{"presence": "seconds", "deaths": "deaths", "damage": "damage"}

// Heatmap is a grid of sums over a map, row by row from the north-west.
type Heatmap struct {
	Map    *timeline.Map `json:"map"`
	Replay string        `json:"replay"`
	Counted
	Filters
	Unit   string    `json:"unit"`
	Size   int       `json:"size"`
	Cells  []float64 `json:"cells"`
	Deaths []Death   `json:"deaths"`
	// Placed is the sum of the cells. Unplaced is the deaths or the damage that
	// the recordings tell of without a place on the map.
	Placed   float64 `json:"placed"`
	Unplaced float64 `json:"unplaced"`
}

// Death is one point of the layer "deaths".
type Death struct {
	Replay string        `json:"replay"`
	T      timeline.Time `json:"t"`
	timeline.Point
	Entity  int32  `json:"entity"`
	Name    string `json:"name"`
	Vehicle string `json:"vehicle,omitempty"`
}

// Build sums the battles. The reference replay gives the map and its bounds.
func Build(ctx context.Context, reference *store.Replay, files []store.File, query Query) (h *Heatmap, err error) {
	h = &Heatmap{Map: reference.Map, Replay: reference.ID, Filters: query.filters(), Unit: units[query.Layer], Size: gridSize, Cells: make([]float64, gridSize*gridSize), Deaths: []Death{}}
	h.Counted, err = query.each(ctx, files, func(c choice) error {
		if query.Layer != "presence" {
			return h.addEvents(ctx, c)
		}
		return c.tracks(ctx, func(_ *timeline.Player, track []positions.Sample) {
			for _, sample := range track {
				h.add(new(sample.Point()), 1)
			}
		})
	})
	return h, err
}

func (h *Heatmap) addEvents(ctx context.Context, c choice) error {
	file, players, teams := c.file, c.players, map[int32]int32{}
	for _, p := range c.roster {
		teams[p.ID] = p.Team
	}
	kind := timeline.Kill
	if h.Unit == "damage" {
		kind = timeline.Damage
	}
	for e, err := range file.AllEvents(ctx, store.EventFilter{Kinds: []string{kind}, Span: c.span}) {
		switch {
		case err != nil:
			return err
		case e.Target == nil:
		case kind == timeline.Kill && players[*e.Target] != nil:
			h.addDeath(file.Replay, e, players[*e.Target])
		case kind == timeline.Damage && e.Amount != nil && e.Actor != nil && players[*e.Actor] != nil && players[*e.Actor].Team != teams[*e.Target]:
			h.add(e.From, *e.Amount)
		}
	}
	return nil
}

func (h *Heatmap) addDeath(replay string, kill timeline.Event, victim *timeline.Player) {
	if h.add(kill.At, 1) && len(h.Deaths) < maxListedDeaths {
		vehicle := cmp.Or(victim.Vehicle, &timeline.Vehicle{})
		h.Deaths = append(h.Deaths, Death{replay, kill.T, *kill.At, victim.ID, victim.Name, vehicle.Name})
	}
}

// add tells whether the amount has a place on the map.
func (h *Heatmap) add(at *timeline.Point, amount float64) bool {
	if at != nil {
		if column, row := positions.Project(h.Map.Bounds, *at, gridSize); column >= 0 && column < gridSize && row >= 0 && row < gridSize {
			h.Cells[int(row)*gridSize+int(column)] += amount
			h.Placed += amount
			return true
		}
	}
	h.Unplaced += amount
	return false
}
