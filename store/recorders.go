package store

import "context"

// Recorder is someone who recorded battles in the library.
type Recorder struct {
	Person
	Game    string `json:"game"`
	Battles int    `json:"battles"`
	// Simulated means that the library has no real battle with a recorder.
	Simulated bool `json:"simulated,omitempty"`
}

// Recorders returns the people who recorded most battles, the most first.
// Simulated battles count only if there is no real one.
func (s *Store) Recorders(ctx context.Context, limit int) ([]Recorder, error) {
	columns := func(r *Recorder) []any {
		return []any{&r.Name, optional(&r.Account), &r.Game, &r.Battles, &r.Simulated}
	}
	// max picks the latest replay, which has the person's present name.
	return collect(ctx, s.reader, columns, `
		WITH people AS MATERIALIZED (
			SELECT s.person, s.decoding, s.id, r.game, r.simulated, count(DISTINCT `+battleSQL+`) AS battles, max(coalesce(r.played_at, '')) AS latest
			FROM players s INDEXED BY recorders_by_person CROSS JOIN replays r USING (decoding)
			WHERE s.is_recorder = 1 AND s.person NOT GLOB 'alias:*' GROUP BY s.person, r.game, r.simulated)
		SELECT s.name, s.account, game, battles, simulated FROM people CROSS JOIN players s USING (decoding, id)
		WHERE simulated = (SELECT min(simulated) FROM people) ORDER BY battles DESC, latest DESC, people.person, game LIMIT ?`, limit)
}
