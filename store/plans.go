package store

import (
	"context"
	"encoding/json"
	"strings"

	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
)

// Plan is what people mean to do on a map. Its phases are bookmarks, whose time is that since the battle's start.
type Plan struct {
	ID        string        `json:"id"`
	Title     string        `json:"title"`
	Author    string        `json:"author,omitempty"`
	CreatedAt string        `json:"created_at"`
	Game      string        `json:"game"`
	Map       *timeline.Map `json:"map"`
	// Side is the one that its team starts on.
	Side      int           `json:"side"`
	TimeLimit timeline.Time `json:"time_limit"`
	// Mode, Version and Simulated are those of the replay that its map is taken from.
	Mode      string `json:"mode,omitempty"`
	Version   string `json:"version,omitempty"`
	Simulated bool   `json:"simulated"`
}

// MarshalJSON adds the enemy's side.
func (p Plan) MarshalJSON() ([]byte, error) {
	type fields Plan
	return json.Marshal(struct {
		fields
		EnemySide int `json:"enemy_side"`
	}{fields(p), timeline.OppositeSide(p.Side)})
}

const planPrefix = "plan-"

// IsPlan tells a plan's id from a replay's.
func IsPlan(id string) bool { return strings.HasPrefix(id, planPrefix) }

const selectPlans = `SELECT json_set(plan, '$.title', title) FROM plans p JOIN battles b ON b.id = p.battle `

func noSuchPlan(id string) error {
	return refusal.New(refusal.NotFound, "no_such_plan", "There is no plan %q. It may have been deleted.", id)
}

// AddPlan sets the ID and the time.
func (s *Store) AddPlan(ctx context.Context, p *Plan) error {
	p.ID, p.CreatedAt = planPrefix+newID(), now()
	return s.exec(ctx, `INSERT INTO battles (lead, title) VALUES (0, ?); INSERT INTO plans VALUES (?, last_insert_rowid(), ?, ?)`, p.Title, p.ID, optional(&p.Author), asJSON{p})
}

// Plans returns them all, the newest first.
func (s *Store) Plans(ctx context.Context) ([]Plan, error) {
	return collect(ctx, s.reader, singleJSON[Plan], selectPlans+`ORDER BY battle DESC`)
}

// Plan returns one.
func (s *Store) Plan(ctx context.Context, id string) (Plan, error) {
	return first(ctx, s.reader, singleJSON[Plan], noSuchPlan(id), selectPlans+`WHERE p.id = ?`, id)
}

// Board returns what people write on: a replay, or a plan in the form of one that has no file.
func (s *Store) Board(ctx context.Context, id string) (*Replay, error) {
	if IsPlan(id) {
		return findBoard(ctx, s.reader, id)
	}
	return s.Replay(ctx, id)
}

// findBoard is Board without a replay's players.
func findBoard(ctx context.Context, db querier, id string) (*Replay, error) {
	if !IsPlan(id) {
		return findReplay(ctx, db, id)
	}
	var p Plan
	r, err := first(ctx, db, func(r *Replay) []any { return []any{asJSON{&p}, &r.Battle, &r.Title} }, noSuchPlan(id),
		`SELECT plan, battle, title FROM plans p JOIN battles b ON b.id = p.battle WHERE p.id = ?`, id)
	r.ID, r.Game, r.Author, r.db = id, p.Game, p.Author, db
	r.Summary = timeline.Summary{Map: p.Map, Mode: p.Mode, Version: p.Version, Simulated: p.Simulated, End: p.TimeLimit}
	return &r, err
}

// file is the value for a column that refers to a replay.
func (r *Replay) file() any {
	if IsPlan(r.ID) {
		return nil
	}
	return r.ID
}

// boardsSQL has the battle of each replay and plan.
const boardsSQL = `(SELECT id, battle FROM replays UNION ALL SELECT id, battle FROM plans)`
