package store

import (
	"context"
	"database/sql"

	"hindsight/decoder/timeline"
)

func insertPlayers(tx *sql.Tx, decoding int64, players []timeline.Player) error {
	for _, p := range players {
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
		_, err := tx.Exec(`INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			decoding, p.ID, p.Name, p.Team, optional(&p.Clan), optional(&p.Colour), optional(&p.Faction),
			optional(&vehicle.Key), optional(&vehicle.Name), optional(&vehicle.Class), optional(&vehicle.Tier),
			official("damage"), official("kills"), official("survived"),
			fold(p.Name), optional(new(fold(p.Clan))), optional(new(fold(vehicle.Name))), asJSON{p.Result})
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

// loadPlayers fills in Players, Subject and Outcome. The subject always comes
// with a result, and the others only with allResults.
func (r *Replay) loadPlayers(ctx context.Context, db querier, subject *int32, allResults bool) (err error) {
	r.Players, err = collect(ctx, db, playerColumns, `
		SELECT id, name, team, clan, colour, faction, vehicle_key, vehicle_name, vehicle_class, vehicle_tier,
			iif(? OR id = ?, result, NULL)
		FROM players WHERE decoding = ? ORDER BY id`, allResults, subject, r.decoding)
	for i := range r.Players {
		player := &r.Players[i]
		if *player.Vehicle == (timeline.Vehicle{}) {
			player.Vehicle = nil
		}
		if subject != nil && player.ID == *subject {
			r.Subject, r.Outcome = player, outcome(r.WinnerTeam, player.Team)
		}
	}
	return err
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
