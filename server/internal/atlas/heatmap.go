package atlas

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

const (
	heatmapSize = 128
	mostDeaths  = 5000
	minute      = 60 * timeline.Second
)

// Question says what a heatmap counts. Its words are the API's.
type Question struct {
	Layer, Who, Phase string
	Side              timeline.Option
}

var (
	units  = map[string]string{"presence": "seconds", "deaths": "deaths", "damage": "damage"}
	phases = map[string][2]timeline.Time{
		"": {0, math.MaxInt32}, "opening": {0, 2*minute - 1}, "middle": {2 * minute, 6*minute - 1}, "late": {6 * minute, math.MaxInt32},
	}
)

// Heatmap is a grid of sums over a map, row by row from the north-west.
type Heatmap struct {
	Map       *timeline.Map `json:"map"`
	Replay    string        `json:"replay"`
	Battles   int           `json:"battles"`
	Simulated bool          `json:"simulated"`
	Unit      string        `json:"unit"`
	Size      int           `json:"size"`
	Cells     []float64     `json:"cells"`
	Deaths    []Death       `json:"deaths"`

	question Question
	// counted holds the players already counted in each arena, since several
	// people may have recorded one battle.
	counted map[string]map[int32]bool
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

// Real returns the battles that are not simulated, or all if none is real.
func Real(battles []store.Battle) []store.Battle {
	if played := slices.DeleteFunc(slices.Clone(battles), func(b store.Battle) bool { return b.Simulated }); len(played) > 0 {
		return played
	}
	return battles
}

// Heat answers a question over battles, on the map of the replay frame.
func Heat(ctx context.Context, frame *store.Replay, battles []store.Battle, question Question) (*Heatmap, error) {
	h := &Heatmap{
		Map: frame.Map, Replay: frame.ID, Unit: units[question.Layer], Size: heatmapSize,
		Cells: make([]float64, heatmapSize*heatmapSize), Deaths: []Death{},
		question: question, counted: map[string]map[int32]bool{},
	}
	// Of several recordings of one battle, the one that saw most of it counts.
	seen := func(b store.Battle) timeline.Time { return b.BattleEnd - max(b.BattleStart, b.Start) }
	longestFirst := func(a, b store.Battle) int { return cmp.Compare(seen(b), seen(a)) }
	for _, battle := range slices.SortedStableFunc(slices.Values(battles), longestFirst) {
		if err := skipIfGone(h.addBattle(ctx, &battle)); err != nil {
			return nil, err
		}
	}
	h.Battles = len(h.counted)
	return h, nil
}

// skipIfGone forgives a battle that was deleted after it was listed.
func skipIfGone(err error) error {
	if errors.Is(err, store.ErrNoDecoding) {
		return nil
	}
	return err
}

func (h *Heatmap) addBattle(ctx context.Context, battle *store.Battle) error {
	roster, err := battle.Players(ctx)
	if err != nil {
		return err
	}
	players := h.choose(battle, roster)
	if len(players) == 0 {
		return nil
	}
	h.Simulated = battle.Simulated
	phase := phases[h.question.Phase]
	span := timeline.Span{From: new(battle.BattleStart + phase[0]), To: new(battle.BattleStart + phase[1])}
	if h.question.Layer != "presence" {
		return h.addEvents(ctx, battle, players, span)
	}
	span.To = new(min(*span.To, battle.BattleEnd))
	return readTracks(ctx, battle, func(entity int32, track []footprint) {
		if players[entity] == nil {
			return
		}
		for _, f := range track {
			if span.Contains(timeline.Time(f.second) * timeline.Second) {
				h.add(f.place(), 1)
			}
		}
	})
}

// choose returns the players of a battle that are to be counted, and notes them.
func (h *Heatmap) choose(battle *store.Battle, roster []timeline.Player) map[int32]*timeline.Player {
	subject := slices.IndexFunc(roster, func(p timeline.Player) bool { return battle.Subject != nil && p.ID == *battle.Subject })
	chosen := map[int32]*timeline.Player{}
	for i, p := range roster {
		wanted := h.question.Who == "all"
		if subject >= 0 {
			allied := p.Team == roster[subject].Team
			wanted = wanted || h.question.Who == "subject" && i == subject ||
				h.question.Who == "allies" && allied || h.question.Who == "enemies" && !allied
		}
		if !wanted || h.question.Side.Known && h.question.Side != timeline.Some(p.Team) || h.counted[battle.Arena][p.ID] {
			continue
		}
		if h.counted[battle.Arena] == nil {
			h.counted[battle.Arena] = map[int32]bool{}
		}
		chosen[p.ID], h.counted[battle.Arena][p.ID] = &roster[i], true
	}
	return chosen
}

func (h *Heatmap) addEvents(ctx context.Context, battle *store.Battle, players map[int32]*timeline.Player, span timeline.Span) error {
	kind := timeline.Kill
	if h.question.Layer == "damage" {
		kind = timeline.Damage
	}
	for e, err := range battle.AllEvents(ctx, store.EventFilter{Kinds: []string{kind}, Span: span}) {
		switch {
		case err != nil:
			return err
		case e.Target == nil:
		case kind == timeline.Kill && e.At != nil && players[*e.Target] != nil:
			h.addDeath(battle.Replay, e, players[*e.Target])
		case kind == timeline.Damage && e.From != nil && e.Amount != nil && e.Actor != nil && *e.Actor != *e.Target && players[*e.Actor] != nil:
			h.add(*e.From, *e.Amount)
		}
	}
	return nil
}

func (h *Heatmap) addDeath(replay string, kill timeline.Event, victim *timeline.Player) {
	h.add(*kill.At, 1)
	if len(h.Deaths) < mostDeaths {
		vehicle := cmp.Or(victim.Vehicle, &timeline.Vehicle{})
		h.Deaths = append(h.Deaths, Death{replay, kill.T, *kill.At, victim.ID, victim.Name, vehicle.Name})
	}
}

func (h *Heatmap) add(at timeline.Point, amount float64) {
	if column, row := project(h.Map.Bounds, at, heatmapSize); column >= 0 && column < heatmapSize && row >= 0 && row < heatmapSize {
		h.Cells[int(row)*heatmapSize+int(column)] += amount
	}
}

// project finds a point in a square grid that covers bounds, north up.
func project(bounds [4]float64, at timeline.Point, size int) (column, row float64) {
	return (at.X - bounds[0]) / (bounds[2] - bounds[0]) * float64(size), (bounds[3] - at.Y) / (bounds[3] - bounds[1]) * float64(size)
}
