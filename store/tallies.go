package store

import "context"

// Facet is a value that a Filter's field can take, and how many replays have it.
type Facet struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Count int    `json:"count"`
	Game  string `json:"game,omitempty"`
}

// Each query gives a value, its label, a count and a game.
var facetQueries = map[string]string{
	"game": `SELECT game, game, count(*), NULL FROM replays GROUP BY 1`,
	"map":  `SELECT map_key, coalesce(max(map_name), map_key), count(*), max(game) FROM replays WHERE map_key IS NOT NULL GROUP BY 1`,
	"tag":  `SELECT min(tag), min(tag), count(*), NULL FROM tags GROUP BY tag_folded`,
	"mode": `SELECT mode, mode, count(*), NULL
		FROM (SELECT mode FROM replays UNION ALL SELECT battle_type FROM replays WHERE battle_type IS NOT mode) WHERE mode IS NOT NULL GROUP BY 1`,
	"vehicle": `SELECT vehicle_key, coalesce(max(vehicle_name), vehicle_key), count(*), max(game)
		FROM players INDEXED BY recorders CROSS JOIN replays USING (decoding) WHERE is_recorder = 1 AND vehicle_key IS NOT NULL GROUP BY 1`,
}

// Facets returns the values in the library by filter, the most used first.
func (s *Store) Facets(ctx context.Context) (facets map[string][]Facet, err error) {
	facets = map[string][]Facet{}
	columns := func(f *Facet) []any { return []any{&f.Value, &f.Label, &f.Count, optional(&f.Game)} }
	for name, query := range facetQueries {
		if facets[name], err = collect(ctx, s.reader, columns, query+` ORDER BY 3 DESC, 2`); err != nil {
			return nil, err
		}
	}
	return facets, nil
}

// Record sums a player's battles. All but Battles cover those with results.
type Record struct {
	Key      string   `json:"key,omitempty"`
	Name     string   `json:"name,omitempty"`
	Battles  int      `json:"battles"`
	Decided  int      `json:"decided"`
	Wins     int      `json:"wins"`
	Survived int      `json:"survived"`
	Damage   *float64 `json:"damage"`
	Kills    *float64 `json:"kills"`
}

// Career is a player's results across the library.
type Career struct {
	Name      string   `json:"name"`
	Overall   Record   `json:"overall"`
	ByMap     []Record `json:"by_map"`
	ByVehicle []Record `json:"by_vehicle"`
}

// Career sums the battles of the filter's Player, or returns nil for none.
func (s *Store) Career(ctx context.Context, filter Filter) (*Career, error) {
	from, c := filter.sql()
	records := func(key, name string) ([]Record, error) {
		// Several people may have recorded one battle.
		return collect(ctx, s.reader, func(r *Record) []any {
			return []any{&r.Key, optional(&r.Name), &r.Battles, &r.Decided, &r.Wins, &r.Survived, &r.Damage, &r.Kills}
		}, `
			WITH battles AS (
				SELECT r.map_key, r.map_name, s.vehicle_key, s.vehicle_name, s.name, s.damage, s.kills, s.survived,
					`+outcomeSQL+` = 'win' AS won`+from+c.where()+`GROUP BY coalesce(r.arena_id, r.id))
			SELECT `+key+` AS key, max(`+name+`), count(*), count(won), coalesce(sum(won), 0), coalesce(sum(survived), 0), avg(damage), avg(kills)
			FROM battles WHERE key IS NOT NULL GROUP BY 1 ORDER BY 3 DESC, 2`, c.args...)
	}
	overall, err := records(`''`, `name`)
	if len(overall) == 0 {
		return nil, err
	}
	career := &Career{Name: overall[0].Name, Overall: overall[0]}
	if career.ByMap, err = records(`map_key`, `map_name`); err != nil {
		return nil, err
	}
	career.ByVehicle, err = records(`vehicle_key`, `vehicle_name`)
	return career, err
}
