package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"hindsight/decoder/timeline"
)

func insertPlayers(tx *sql.Tx, decoding int64, summary *timeline.Summary) error {
	battle := cmp.Or(summary.ArenaID, new(fmt.Sprint("decoding ", decoding)))
	taken, insert := map[string]bool{}, repeatedExec(tx)
	for _, p := range summary.Players {
		name, person := fold(p.Name), p.Account
		switch {
		case p.Bot:
			name = ""
		case p.Name == p.Alias && person == "": // the game gives the same alias to others later
			name, person = "", fmt.Sprint("alias:", *battle, ":", p.ID)
		case person == "" && name != "":
			person = "name:" + name
		}
		// A filter by name must find one player in a battle, even if several share it.
		if taken[person] {
			name, person = "", ""
		}
		taken[person] = true
		vehicle := cmp.Or(p.Vehicle, &timeline.Vehicle{})
		err := insert(`INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			decoding, p.ID, p.Name, p.Team, optional(&p.Clan), optional(&p.Colour), optional(&p.Faction),
			optional(&vehicle.Key), optional(&vehicle.Name), optional(&vehicle.Class), optional(&vehicle.Tier),
			figure(p.Result, "damage"), figure(p.Result, "kills"), figure(p.Result, "survived"),
			summary.Recorder != nil && p.ID == *summary.Recorder,
			optional(&name), optional(new(fold(p.Clan))), optional(new(fold(vehicle.Name))), asJSON{p.Result},
			optional(&p.Account), optional(&p.Alias), p.Bot, optional(&p.Side), optional(&vehicle.FormerKey),
			figure(p.Seen, "damage"), figure(p.Seen, "kills"), figure(p.Seen, "survived"), asJSON{p.Seen},
			optional(new(fold(p.Alias))), optional(&person), optional(&p.Platoon), asJSON{p.Death})
		if err == nil && vehicle.FormerKey != "" {
			err = insert(`INSERT OR REPLACE INTO renamed_vehicles VALUES (?, ?)`, fold(vehicle.FormerKey), vehicle.Key)
		}
		if err != nil {
			return err
		}
	}
	return insertClanTeams(tx, decoding)
}

// figure returns one of a player's figures, or nil.
func figure(figures timeline.Result, name string) any {
	if value, known := figures[name]; known {
		return value
	}
	return nil
}

const playerColumns = `s.id, s.name, s.team, s.clan, s.colour, s.faction, s.account, s.alias, s.bot, s.side, s.result, s.seen, s.platoon, s.death,
	s.vehicle_key, s.vehicle_name, s.vehicle_class, s.vehicle_tier, s.vehicle_former_key`

type playerRow struct {
	timeline.Player
	vehicle timeline.Vehicle
}

func (p *playerRow) columns() []any {
	return []any{
		&p.ID, &p.Name, &p.Team, optional(&p.Clan), optional(&p.Colour), optional(&p.Faction),
		optional(&p.Account), optional(&p.Alias), &p.Bot, optional(&p.Side), asJSON{&p.Result}, asJSON{&p.Seen},
		optional(&p.Platoon), asJSON{&p.Death},
		optional(&p.vehicle.Key), optional(&p.vehicle.Name), optional(&p.vehicle.Class), optional(&p.vehicle.Tier), optional(&p.vehicle.FormerKey),
	}
}

func (p *playerRow) player() timeline.Player {
	player := p.Player
	if p.vehicle != (timeline.Vehicle{}) {
		player.Vehicle = &p.vehicle
	}
	return player
}

// withoutResults returns a copy of the players, by id.
func withoutResults(players []timeline.Player) []timeline.Player {
	roster := append([]timeline.Player{}, players...)
	for i := range roster {
		roster[i].Result, roster[i].Seen, roster[i].Death = nil, nil, nil
	}
	slices.SortFunc(roster, func(a, b timeline.Player) int { return cmp.Compare(a.ID, b.ID) })
	return roster
}

// loadPlayers returns the players of a decoding, by id.
func loadPlayers(ctx context.Context, db querier, decoding int64) ([]timeline.Player, error) {
	rows, err := collect(ctx, db, (*playerRow).columns, `SELECT `+playerColumns+` FROM players s WHERE decoding = ? ORDER BY id`, decoding)
	players := make([]timeline.Player, len(rows))
	for i := range rows {
		players[i] = rows[i].player()
	}
	return players, err
}

// outcomeSQL is the outcome of replay r for player s: 'win', 'loss', 'draw', or
// NULL if it is unknown. Replays, filters and careers all take it from here.
const outcomeSQL = `CASE WHEN r.winner_team = 0 AND s.team IS NOT NULL THEN 'draw'
	WHEN r.winner_team = s.team THEN 'win' WHEN r.winner_team <> s.team THEN 'loss' END`

// loadSubject fills in Subject and Outcome, if the replay has a player with that id.
func (r *Replay) loadSubject(ctx context.Context, tx *sql.Tx, id *int32) error {
	var row playerRow
	err := tx.QueryRowContext(ctx, `SELECT `+playerColumns+`, `+outcomeSQL+`
		FROM players s JOIN replays r USING (decoding) WHERE s.decoding = ? AND s.id = ?`, r.decoding, id).
		Scan(append(row.columns(), optional(&r.Outcome))...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	r.Subject = new(row.player())
	return nil
}
