package heatmap

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/battle/positions"
	"hindsight/store"
)

// Query says what a heatmap counts, with the values of the API's parameters.
type Query struct {
	Layer, Who, Phase string
	// Clan is the tag whose members Who "clan" picks. Class is a timeline.Vehicle's.
	Clan, Class string
	// Side is a timeline.Player's.
	Side timeline.Option
}

const minute = 60 * timeline.Second

var phases = map[string][2]timeline.Time{
	"": {0, math.MaxInt32}, "opening": {0, 2*minute - 1}, "middle": {2 * minute, 6*minute - 1}, "late": {6 * minute, math.MaxInt32},
}

// Filters are a Query in the terms of the lists of battles and of moments.
type Filters struct {
	// Spawn has the sides that the subject may have started on.
	Spawn     []int          `json:"spawn"`
	ClockFrom *timeline.Time `json:"clock_from,omitempty"`
	ClockTo   *timeline.Time `json:"clock_to,omitempty"`
}

func (q Query) filters() Filters {
	f, side, clock := Filters{Spawn: []int{}}, int(q.Side.Value), phases[q.Phase]
	if q.Phase != "" {
		f.ClockFrom = &clock[0]
	}
	if clock[1] < math.MaxInt32 {
		f.ClockTo = &clock[1]
	}
	switch opposite := timeline.OppositeSide(side); {
	case !q.Side.Known || q.Who == "clan":
	case q.Who == "all":
		f.Spawn = []int{min(side, opposite), max(side, opposite)}
	case q.Who == "enemies":
		f.Spawn = []int{opposite}
	default:
		f.Spawn = []int{side}
	}
	return f
}

// Counted is the battles that went into a sum.
type Counted struct {
	Battles   int  `json:"battles"`
	Simulated bool `json:"simulated"`
	// PartialBattles is how many of them were not recorded from start to end.
	PartialBattles int `json:"partial_battles"`
	// Sides are those that their teams started on.
	Sides []int `json:"sides"`
}

// choice is the tanks and the time of one file that a Query picks.
type choice struct {
	file    *store.File
	roster  []timeline.Player
	players map[int32]*timeline.Player
	start   timeline.Time
	span    timeline.Span
}

// each visits the files. Each team comes from the one that shows it best.
func (q Query) each(ctx context.Context, files []store.File, visit func(choice) error) (Counted, error) {
	sum := Counted{Sides: []int{}}
	for same := range store.ByBattle(files) {
		counted, whole := false, true
		for _, file := range slices.DeleteFunc(same, func(f store.File) bool { return len(f.Teams) == 0 }) {
			c, used, err := q.choose(ctx, &file)
			for _, p := range c.roster {
				if p.Side != 0 && !slices.Contains(sum.Sides, p.Side) {
					sum.Sides = append(sum.Sides, p.Side)
				}
			}
			if used {
				sum.Simulated, err = file.Simulated, visit(c)
			}
			// A battle that was deleted after it was listed is skipped.
			if err != nil && !errors.Is(err, store.ErrNoDecoding) {
				return sum, err
			}
			counted, whole = counted || used, whole && (!used || file.Whole())
		}
		if counted {
			sum.Battles++
		}
		if !whole {
			sum.PartialBattles++
		}
	}
	slices.Sort(sum.Sides)
	return sum, nil
}

func (q Query) choose(ctx context.Context, file *store.File) (c choice, used bool, err error) {
	c = choice{file: file, players: map[int32]*timeline.Player{}, start: *cmp.Or(file.BattleStart, &file.Start)}
	c.span = timeline.Span{From: new(c.start + phases[q.Phase][0]), To: new(c.start + phases[q.Phase][1])}
	c.roster, err = file.Roster(ctx)
	for i, p := range c.roster {
		if !slices.Contains(file.Teams, p.Team) || !q.picks(p, file) {
			continue
		}
		// A battle with no tank of the class still counts, so that the library can list the same battles.
		used = true
		if q.Class == "" || p.Vehicle != nil && p.Vehicle.Class == q.Class {
			c.players[p.ID] = &c.roster[i]
		}
	}
	return c, used, err
}

func (q Query) picks(p timeline.Player, file *store.File) bool {
	switch {
	case q.Side.Known && q.Side != timeline.Some(p.Side):
		return false
	case q.Who == "clan":
		return p.Clan != "" && store.SameClan(p.Clan, q.Clan)
	case q.Who == "all" || file.Subject == nil:
		return q.Who == "all"
	case q.Who == "subject":
		return p.ID == *file.Subject
	}
	return (q.Who == "allies") == (p.Team == file.SubjectTeam)
}

// tracks visits each chosen tank's, within the chosen time and up to the battle's end.
func (c choice) tracks(ctx context.Context, visit func(*timeline.Player, []positions.Sample)) error {
	span := timeline.Span{From: c.span.From, To: new(min(*c.span.To, *cmp.Or(c.file.BattleEnd, &c.file.End)))}
	return positions.Read(ctx, c.file, func(entity int32, track []positions.Sample) {
		if p := c.players[entity]; p != nil {
			visit(p, slices.DeleteFunc(track, func(s positions.Sample) bool { return !span.Contains(timeOf(s)) }))
		}
	})
}

func timeOf(s positions.Sample) timeline.Time { return timeline.Time(s.Second) * timeline.Second }
