package wot

import (
	"cmp"
	"math"
	"strings"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/trust"
)

func (r *replay) summary() *timeline.Summary {
	clock := r.outcome.Clock
	s := &timeline.Summary{
		Version: r.header.Version(), Simulated: r.header.Simulated, Partial: r.partial,
		Map: r.mapOrEstimate(), Mode: facts.Mode(r.header.Mode()), BattleType: facts.BattleType(r.header.BattleType), PlayedAt: r.header.PlayedAt(),
		BattleStart: clock.Start, BattleEnd: clock.End, TimeLimit: clock.Limit,
		WinnerTeam: clock.Winner, FinishReason: facts.FinishReason(clock.FinishReason),
		PacketCount: r.Stream.Len(), Players: r.players(),
		Report: trust.Report(r.Input, r.outcome),
	}
	s.Start, s.End = r.Stream.Span()
	if recorder := r.Findings.Recorder; recorder != 0 {
		s.Recorder = &recorder
	}
	if official := r.Results; official != nil {
		s.WinnerTeam = cmp.Or(official.Winner, s.WinnerTeam)
		s.FinishReason = cmp.Or(facts.FinishReason(official.FinishReason), s.FinishReason)
		if official.ArenaID != "" {
			s.ArenaID = &official.ArenaID
		}
	}
	if r.Findings.JoinedLate {
		r.warn("The player joined after the battle had begun, so its start is missing.")
	}
	s.Warnings = r.warnings
	return s
}

func (r *replay) players() []timeline.Player {
	players := []timeline.Player{}
	for _, m := range r.Findings.Roster.Members {
		player := timeline.Player{
			ID: m.ID, Team: m.Team, Name: strings.ToValidUTF8(m.Name, "\uFFFD"), Clan: strings.ToValidUTF8(m.Clan, "\uFFFD"),
			Vehicle: facts.Vehicle(m.Tag, m.TypeNumber),
		}
		if r.Results != nil && r.Results.Vehicles[m.ID] != nil {
			player.Result = r.Results.Vehicles[m.ID].Figures
		}
		players = append(players, player)
	}
	return players
}

// mapOrEstimate returns the map. An unknown one is the smallest square of whole
// hundreds of metres that holds every position.
func (r *replay) mapOrEstimate() *timeline.Map {
	const step, usualSize = 100, 1000
	if r.Map != nil {
		return r.Map
	}
	extent := r.outcome.Extent
	if extent == nil {
		extent = &[4]float64{-usualSize / 2, -usualSize / 2, usualSize / 2, usualSize / 2}
	}
	x, y := math.Floor(extent[0]/step)*step, math.Floor(extent[1]/step)*step
	size := max(step, math.Ceil(max(extent[2]-x, extent[3]-y)/step)*step)
	key := cmp.Or(r.header.MapKey, "unknown")
	r.warn("The map %q is not known, so its bounds are estimated and its bases are not shown.", key)
	return &timeline.Map{Key: key, Name: key, Bounds: [4]float64{x, y, x + size, y + size}, BoundsEstimated: true}
}
