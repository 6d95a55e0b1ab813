package store

import "context"

// Record sums a player's battles. Every figure except Battles counts only the
// battles that have results.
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
