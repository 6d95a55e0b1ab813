package store

import (
	"context"
	"database/sql"
	"errors"
)

// Record sums a player's battles. Each figure comes from the official results,
// or from the recording where they are missing, and has its own count of battles.
type Record struct {
	Key     string `json:"key,omitempty"`
	Name    string `json:"name,omitempty"`
	Battles int    `json:"battles"`
	// Decided is the battles whose outcome is known.
	Decided  int `json:"decided"`
	Wins     int `json:"wins"`
	Survived int `json:"survived"`
	// Damage and Kills are means.
	Damage *float64 `json:"damage"`
	Kills  *float64 `json:"kills"`
	Counts struct {
		Survived Count `json:"survived"`
		Damage   Count `json:"damage"`
		Kills    Count `json:"kills"`
	} `json:"counts"`
}

// Count is the battles in which a figure is known, and how many of those have it only as seen.
type Count struct {
	Known int `json:"known"`
	Seen  int `json:"seen"`
}

// Person is someone in the library.
type Person struct {
	// Name is the latest that the person had.
	Name    string `json:"name"`
	Account string `json:"account,omitempty"`
	// Anonymous means that Name is an alias, and that no file says whose.
	Anonymous bool `json:"anonymous,omitempty"`
}

// Career is a player's results across the library.
type Career struct {
	Name      string `json:"name"`
	Account   string `json:"account,omitempty"`
	Anonymous bool   `json:"anonymous,omitempty"`
	// Namesakes are the other accounts that have had the name or alias asked for.
	Namesakes []Person `json:"namesakes"`
	Overall   Record   `json:"overall"`
	ByMap     []Record `json:"by_map"`
	ByVehicle []Record `json:"by_vehicle"`
}

func (r *Record) columns() []any {
	c := &r.Counts
	return []any{
		&r.Key, optional(&r.Name), &r.Battles, &r.Decided, &r.Wins, &r.Survived, &r.Damage, &r.Kills,
		&c.Survived.Known, &c.Survived.Seen, &c.Damage.Known, &c.Damage.Seen, &c.Kills.Known, &c.Kills.Seen,
	}
}

// Career sums the battles of the filter's Player, or returns nil for none.
func (s *Store) Career(ctx context.Context, filter Filter) (career *Career, err error) {
	from, c := filter.sql()
	err = s.read(ctx, func(tx *sql.Tx) error {
		records := func(key, name string) ([]Record, error) {
			// max picks each battle's best replay. Damage seen counts only if the recording covers the tank's whole life.
			return collect(ctx, tx, (*Record).columns, `
				WITH battles AS (
					SELECT r.map_key, r.map_name, s.vehicle_key, s.vehicle_name, `+outcomeSQL+` = 'win' AS won, max(`+coverageSQL+`),
						coalesce(s.survived, s.seen_survived) AS survived, s.seen_survived, coalesce(s.kills, s.seen_kills) AS kills, s.seen_kills,
						coalesce(s.damage, iif(s.seen_kills IS NULL, NULL, s.seen_damage)) AS damage, s.damage AS official_damage
					`+from+c.where()+`GROUP BY `+battleSQL+`)
				SELECT `+key+` AS key, max(`+name+`), count(*), count(won), coalesce(sum(won), 0), coalesce(sum(survived), 0), avg(damage), avg(kills),
					count(survived), count(seen_survived), count(damage), count(damage) - count(official_damage), count(kills), count(seen_kills)
				FROM battles WHERE key IS NOT NULL GROUP BY 1 ORDER BY 3 DESC, 2`, c.args...)
		}
		overall, err := records(`''`, `NULL`)
		if len(overall) == 0 {
			return err
		}
		career = &Career{Overall: overall[0]}
		if err := career.identify(ctx, tx, filter); err != nil {
			return err
		}
		if career.ByMap, err = records(`map_key`, `map_name`); err != nil {
			return err
		}
		career.ByVehicle, err = records(`vehicle_key`, `vehicle_name`)
		return err
	})
	return career, err
}

// identify fills in who the filter's player is, and who else had that name.
func (career *Career) identify(ctx context.Context, tx *sql.Tx, filter Filter) error {
	const maxNamesakes = 20
	latest := func(f Filter) (Person, error) {
		from, c := f.sql()
		var p Person
		err := tx.QueryRowContext(ctx, `SELECT s.name, s.account, s.name IS s.alias`+from+c.where()+
			`ORDER BY s.account IS NULL, r.played_at DESC LIMIT 1`, c.args...).Scan(&p.Name, optional(&p.Account), &p.Anonymous)
		return p, err
	}
	person, err := latest(Filter{Game: filter.Game, Player: filter.Player, Account: filter.Account})
	if err != nil {
		return err
	}
	career.Name, career.Account, career.Anonymous, career.Namesakes = person.Name, person.Account, person.Anonymous, []Person{}
	career.Overall.Name = person.Name
	name := fold(filter.Player)
	accounts, err := collect(ctx, tx, single[string], `SELECT person FROM (`+peopleSQL+`)
		WHERE instr(person, ':') = 0 AND person <> ? LIMIT ?`, name, name, person.Account, maxNamesakes)
	for _, account := range accounts {
		other, err := latest(Filter{Account: account})
		if errors.Is(err, sql.ErrNoRows) { // the replay is being deleted
			continue
		} else if err != nil {
			return err
		}
		career.Namesakes = append(career.Namesakes, other)
	}
	return err
}
