package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"hindsight/decoder/timeline"
)

func insertPlayers(tx *sql.Tx, decoding int64, summary *timeline.Summary) error {
	named := map[string]bool{}
	for _, p := range summary.Players {
		// A filter by name must find one player in a battle, even if several share it.
		name := fold(p.Name)
		if named[name] {
			name = ""
		}
		named[name] = true
		var vehicle timeline.Vehicle
		if p.Vehicle != nil {
			vehicle = *p.Vehicle
		}
		official := func(name string) any {
			if value, ok := p.Result[name]; ok {
				return value
			}
			return nil
		}
		_, err := tx.Exec(`INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			decoding, p.ID, p.Name, p.Team, optional(&p.Clan), optional(&p.Colour), optional(&p.Faction),
			optional(&vehicle.Key), optional(&vehicle.Name), optional(&vehicle.Class), optional(&vehicle.Tier),
			official("damage"), official("kills"), official("survived"),
			summary.Recorder != nil && p.ID == *summary.Recorder,
			optional(&name), optional(new(fold(p.Clan))), optional(new(fold(vehicle.Name))), asJSON{p.Result})
		if err != nil {
			return err
		}
	}
	return nil
}

func playerColumns(p *timeline.Player) []any {
	p.Vehicle = &timeline.Vehicle{}
	return []any{
		&p.ID, &p.Name, &p.Team, optional(&p.Clan), optional(&p.Colour), optional(&p.Faction),
		optional(&p.Vehicle.Key), optional(&p.Vehicle.Name), optional(&p.Vehicle.Class), optional(&p.Vehicle.Tier),
		asJSON{&p.Result},
	}
}

// withoutResults returns a copy of the players, by id.
func withoutResults(players []timeline.Player) []timeline.Player {
	roster := append([]timeline.Player{}, players...)
	for i := range roster {
		roster[i].Result = nil
	}
	slices.SortFunc(roster, func(a, b timeline.Player) int { return cmp.Compare(a.ID, b.ID) })
	return roster
}

// loadPlayers returns the players for whom the condition holds.
func loadPlayers(ctx context.Context, db querier, condition string, args ...any) ([]timeline.Player, error) {
	players, err := collect(ctx, db, playerColumns, `
		SELECT id, name, team, clan, colour, faction, vehicle_key, vehicle_name, vehicle_class, vehicle_tier, result
		FROM players WHERE `+condition+` ORDER BY id`, args...)
	for i := range players {
		if *players[i].Vehicle == (timeline.Vehicle{}) {
			players[i].Vehicle = nil
		}
	}
	return players, err
}

// setSubject fills in Subject and Outcome, if the subject is among the players.
func (r *Replay) setSubject(players []timeline.Player, subject *int32) {
	for i := range players {
		if subject != nil && players[i].ID == *subject {
			r.Subject, r.Outcome = &players[i], outcome(r.WinnerTeam, players[i].Team)
		}
	}
}

func outcome(winner *int32, team int32) string {
	switch {
	case winner == nil:
		return ""
	case *winner == 0:
		return "draw"
	case *winner == team:
		return "win"
	}
	return "loss"
}
