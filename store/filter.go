package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Filter picks replays. An empty field picks all.
type Filter struct {
	Game, Map, Clan, Mode, Tag string
	// Player names the subject, who is otherwise the recorder. Where several
	// people have had that name or alias, Account says which.
	Player, Account string
	// Vehicle and Outcome are the subject's.
	Vehicle, Outcome string
	// Spawn is the side of the map that the subject started on: 1, 2, or 3 for either.
	Spawn int
	// Arena picks the replays of one battle by its id.
	Arena string
	// ClanSpawn is the side that someone of Clan started on: 1 or 2.
	ClanSpawn int
	// ClanTeam picks the battles in which that clan had a team. Unless Player is set,
	// one of that team is the subject: the recorder, or else who dealt most damage.
	ClanTeam string
	// DateFrom and DateTo are days played, as 2006-01-02, both included.
	DateFrom, DateTo string
	// Words must all occur in the names, chat or notes.
	Words string
	// Played leaves out simulated battles.
	Played bool
	// OnePerBattle has lists and facets count a battle once, however many replays of it match.
	OnePerBattle bool
}

const (
	// battleSQL is the same for all replays r of one battle.
	battleSQL = `coalesce(r.game || r.arena_id, r.id)`
	// coverageSQL ranks the replays r of one battle: first by their results, then by how much of it they hold.
	// Among those with results the subject's own comes first, because only it has their profit and marks.
	coverageSQL = `(s.damage IS NOT NULL) * iif(s.id = r.recorder, 2e6, 1e6) + coalesce(coalesce(r.battle_end, r.end_t) - max(coalesce(r.battle_start, 0), r.start_t), 0)`
)

// peopleSQL lists the people who have had the name or alias Player, the likeliest to be meant first.
func (f Filter) peopleSQL() (query string, args []any) {
	inGame, each := ``, []any{fold(f.Player)}
	if f.Game != "" {
		inGame, each = ` AND (SELECT game FROM replays WHERE decoding = p.decoding) = ?`, append(each, f.Game)
	}
	return `SELECT person FROM (
			SELECT person, 0 AS by_alias FROM players p WHERE name_folded = ?` + inGame + `
			UNION ALL SELECT person, 1 FROM players p WHERE alias_folded = ?` + inGame + `)
		GROUP BY person ORDER BY min(by_alias), instr(person, ':') > 0, count(*) DESC, person`, slices.Concat(each, each)
}

// inOneGame sets Game, because figures of different games must not be summed, and one account plays several.
// It prefers real battles, then a person with an account, and then the first game by id.
func (f Filter) inOneGame(ctx context.Context, db querier) (Filter, error) {
	if f.Game != "" {
		return f, nil
	}
	games, err := collect(ctx, db, single[string], `SELECT DISTINCT game FROM replays`)
	if err == nil && len(games) > 1 {
		from, c := f.sql()
		games, err = collect(ctx, db, single[string], `SELECT r.game`+from+c.where()+`ORDER BY r.simulated, instr(s.person, ':') > 0, r.game LIMIT 1`, c.args...)
	}
	f.Game = cmp.Or(games...)
	return f, err
}

// sql returns the clauses from FROM to WHERE, in which r is the replay and s
// its subject.
func (f Filter) sql() (from string, c *conditions) {
	c = &conditions{}
	from = ` FROM replays r LEFT JOIN players s INDEXED BY recorders ON s.decoding = r.decoding AND s.is_recorder = 1`
	if name := fold(f.Player); cmp.Or(name, f.Account) != "" {
		from = ` FROM players s INDEXED BY players_by_person CROSS JOIN replays r ON r.decoding = s.decoding`
		// Files that give no accounts can only be matched by the name.
		people, args := f.peopleSQL()
		c.add(`s.person IN ('name:' || ?, coalesce(?, (`+people+` LIMIT 1)))`, append([]any{name, optional(&f.Account)}, args...)...)
		c.addIfSet(`(s.decoding, s.team) IN (SELECT decoding, team FROM clan_teams WHERE clan_folded = ?)`, foldTag(f.ClanTeam))
	} else if f.ClanTeam != "" {
		from = ` FROM clan_teams c CROSS JOIN replays r ON r.decoding = c.decoding LEFT JOIN players s ON s.decoding = c.decoding AND s.id = c.subject`
		c.add(`c.clan_folded = ?`, foldTag(f.ClanTeam))
	}
	c.addIfSet(`r.game = ?`, f.Game)
	c.addIfSet(`r.arena_id = ?`, f.Arena)
	c.addIfSet(`r.map_key = ?`, f.Map)
	c.addIfSet(`r.mode = ? COLLATE NOCASE OR r.battle_type = ? COLLATE NOCASE`, f.Mode)
	c.addIfSet(`substr(r.played_at, 1, 10) >= ?`, f.DateFrom)
	c.addIfSet(`substr(r.played_at, 1, 10) <= ?`, f.DateTo)
	c.addIfSet(`r.id IN (SELECT replay FROM tags WHERE tag_folded = ?)`, fold(f.Tag))
	c.addIfSet(`r.decoding IN (SELECT decoding FROM players WHERE clan_folded = ?)`, foldTag(f.Clan))
	if f.Clan != "" && f.ClanSpawn != 0 {
		c.add(`r.decoding IN (SELECT decoding FROM players WHERE clan_folded = ? AND side = ?)`, foldTag(f.Clan), f.ClanSpawn)
	}
	c.addIfSet(`s.vehicle_folded = ? OR lower(s.vehicle_key) = ? OR s.vehicle_key = (SELECT key FROM renamed_vehicles WHERE former_folded = ?)`, fold(f.Vehicle))
	c.addIfSet(`? = coalesce(`+outcomeSQL+`, 'unknown')`, f.Outcome)
	if f.Spawn != 0 {
		c.add(`s.side & ? <> 0`, f.Spawn)
	}
	if f.Played {
		c.add(`NOT r.simulated`)
	}
	if f.Words != "" {
		from += ` CROSS JOIN search ON search.n = r.n`
	}
	// Words match anywhere, because names run together and many scripts have no
	// spaces. GLOB finds them three times as fast as instr does.
	for _, word := range strings.Fields(fold(f.Words)) {
		c.addIfSet(`notes_folded GLOB ? OR file_folded GLOB ?`, "*"+globLiteral.Replace(foldTag(word))+"*")
	}
	return from, c
}

var globLiteral = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")
