package store

import "strings"

// Filter picks replays. An empty field picks all.
type Filter struct {
	Game, Map, Clan, Mode, Tag string
	// Player names the subject, who is otherwise the recorder.
	Player string
	// Vehicle and Outcome are the subject's.
	Vehicle, Outcome string
	// DateFrom and DateTo are days played, as 2006-01-02, both included.
	DateFrom, DateTo string
	// Words must all occur in the names, chat or notes.
	Words string
}

// sql returns the clauses from FROM to WHERE, in which r is the replay and s
// its subject.
func (f Filter) sql() (from string, c *conditions) {
	c = &conditions{}
	from = ` FROM replays r LEFT JOIN players s INDEXED BY recorders ON s.decoding = r.decoding AND s.is_recorder = 1`
	if f.Player != "" {
		from = ` FROM players s CROSS JOIN replays r ON r.decoding = s.decoding`
		c.add(`s.name_folded = ?`, fold(f.Player))
	}
	c.addIfSet(`r.game = ?`, f.Game)
	c.addIfSet(`r.map_key = ?`, f.Map)
	c.addIfSet(`r.mode = ? OR r.battle_type = ?`, f.Mode)
	c.addIfSet(`substr(r.played_at, 1, 10) >= ?`, f.DateFrom)
	c.addIfSet(`substr(r.played_at, 1, 10) <= ?`, f.DateTo)
	c.addIfSet(`r.id IN (SELECT replay FROM tags WHERE tag_folded = ?)`, fold(f.Tag))
	c.addIfSet(`r.decoding IN (SELECT decoding FROM players WHERE clan_folded = ?)`, fold(f.Clan))
	c.addIfSet(`s.vehicle_folded = ? OR lower(s.vehicle_key) = ?`, fold(f.Vehicle))
	c.addIfSet(`? = coalesce(`+outcomeSQL+`, 'unknown')`, f.Outcome)
	if f.Words != "" {
		from += ` CROSS JOIN search ON search.n = r.n`
	}
	// Words match anywhere, because names run together and many scripts have no
	// spaces. GLOB finds them three times as fast as instr does.
	for _, word := range strings.Fields(fold(f.Words)) {
		c.addIfSet(`notes_folded GLOB ? OR file_folded GLOB ?`, "*"+globLiteral.Replace(word)+"*")
	}
	return from, c
}

var globLiteral = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")
