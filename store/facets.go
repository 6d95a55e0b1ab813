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
