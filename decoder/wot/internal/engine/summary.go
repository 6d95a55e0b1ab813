package engine

import (
	"cmp"
	"strconv"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/trust"
)

func (r *replay) summary() *timeline.Summary {
	clock, gameMap := r.outcome.Clock, r.gameMap()
	players := r.players(gameMap)
	s := &timeline.Summary{
		Version: r.header.Version, Simulated: r.header.Simulated, Partial: r.partial,
		Map: gameMap, Mode: r.header.Mode, BattleType: r.header.BattleType, PlayedAt: r.header.PlayedAt,
		BattleStart: clock.Start, BattleEnd: clock.End, TimeLimit: clock.Limit,
		WinnerTeam: clock.Winner, FinishReason: facts.FinishReason(clock.FinishReason),
		PacketCount: r.Stream.Len(), Players: players,
		Report: trust.Report(r.Input, r.outcome, players),
	}
	s.Start, s.End = r.Stream.Span()
	if recorder := r.Findings.Recorder; recorder != 0 {
		s.Recorder = &recorder
	}
	if arena := r.Findings.Arena; arena != 0 {
		s.ArenaID = new(strconv.FormatUint(arena, 10))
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
