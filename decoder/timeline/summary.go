package timeline

import (
	"math"
	"strings"

	"hindsight/decoder/notice"
)

// Summary is what a recording is about. What is unknown is nil or empty.
type Summary struct {
	Version   string `json:"version,omitempty"`
	Simulated bool   `json:"simulated"`
	// Partial means cut off or damaged; Warnings say where.
	Partial  bool     `json:"-"`
	Warnings []string `json:"warnings"`
	// Notices has the same with codes, unless an earlier release stored them.
	Notices []notice.Notice `json:"notices,omitempty"`

	Map        *Map   `json:"map"`
	Mode       string `json:"mode,omitempty"`
	BattleType string `json:"battle_type,omitempty"`
	// Training means practice, such as a training room.
	Training bool `json:"training,omitempty"`
	// Realm is the game's region, such as EU. A clan's tag or a name means someone else in another.
	Realm string `json:"realm,omitempty"`
	// PlayedAt is the file's own date, as 2006-01-02T15:04:05: the recorder's wall clock, or in Blitz UTC.
	PlayedAt string `json:"played_at,omitempty"`
	// StartedAt is the game server's time, as 2006-01-02T15:04:05Z.
	StartedAt string `json:"started_at,omitempty"`

	Start Time `json:"start"`
	End   Time `json:"end"`
	// BattleStart is when the countdown ended: before Start for a late joiner.
	BattleStart *Time `json:"battle_start"`
	BattleEnd   *Time `json:"battle_end,omitempty"`
	// TimeLimit is what the game's clock counts down from.
	TimeLimit   *Time `json:"time_limit,omitempty"`
	PacketCount int   `json:"packet_count"`

	Players  []Player `json:"players"`
	Recorder *int32   `json:"recorder"`
	ArenaID  *string  `json:"arena_id"`
	// WinnerTeam is 0 for a draw.
	WinnerTeam   *int32 `json:"winner_team"`
	FinishReason string `json:"finish_reason,omitempty"`

	Report *Report `json:"report,omitempty"`
}

// Player returns the one with that id, or nil.
func (s *Summary) Player(id *int32) *Player {
	for i := range s.Players {
		if id != nil && s.Players[i].ID == *id {
			return &s.Players[i]
		}
	}
	return nil
}

// Map is the ground that a battle was fought on.
type Map struct {
	Key    string     `json:"key"`
	Name   string     `json:"name"`
	Bounds [4]float64 `json:"bounds"` // min x, min y, max x, max y
	// BoundsEstimated means that the map is unknown and positions gave Bounds.
	BoundsEstimated bool    `json:"bounds_estimated,omitempty"`
	Bases           []Place `json:"bases,omitempty"`
	Spawns          []Place `json:"spawns,omitempty"`
	// Sides are the places of Player.Side 1 and 2: where the teams start in the map's standard mode.
	Sides []Point `json:"sides,omitempty"`
	// SideNames are those of sides 1 to 4, such as "north-east".
	SideNames []string `json:"side_names,omitempty"`
}

// Place is a team's point on the map. Team 0 is neutral.
type Place struct {
	Team int32 `json:"team"`
	Point
}

// Player is one participant.
type Player struct {
	ID      int32    `json:"id"`
	Name    string   `json:"name"`
	Team    int32    `json:"team"`
	Clan    string   `json:"clan,omitempty"`
	Colour  string   `json:"colour,omitempty"`
	Faction string   `json:"faction,omitempty"`
	Vehicle *Vehicle `json:"vehicle,omitempty"`
	Result  Result   `json:"result,omitempty"`
	// Seen has the figures that the recording covers. It is left out if Result has them all.
	Seen Result `json:"seen,omitempty"`

	// Account identifies the person across battles and changes of name.
	Account string `json:"account,omitempty"`
	// Alias is what an anonymised player showed in this battle. It is also
	// the Name where the file does not say who that was.
	Alias string `json:"alias,omitempty"`
	Bot   bool   `json:"bot,omitempty"`
	// Side is the side of the map that the player's team started on: 1 or 2,
	// or 3 or 4 where the teams start across the usual line, as in many assaults.
	Side int `json:"side,omitempty"`
	// Platoon is the same for players of a team who queued together. It counts from 1.
	Platoon int `json:"platoon,omitempty"`
	// Death is nil unless the recording shows the player's tank destroyed.
	Death *Death `json:"death,omitempty"`
}

// OppositeSide returns the Side of the enemies of a team that started on one.
func OppositeSide(side int) int { return side - 1 + 2*(side%2) }

// Shifted returns the player on a clock that is ahead by so much.
func (p Player) Shifted(by Time) Player {
	if p.Death != nil {
		p.Death = new(*p.Death)
		p.Death.T += by
	}
	return p
}

// Outcome is a team's "win", "loss" or "draw", or "" if the winner is unknown.
func Outcome(winner *int32, team int32) string {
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

// Death is how a player's tank was last destroyed.
type Death struct {
	T      Time   `json:"t"`
	Killer *int32 `json:"killer,omitempty"`
	Reason string `json:"reason"`
	// Range is in metres. It is known for a shot from a tank that was in sight.
	Range *float64 `json:"range,omitempty"`
	// KillerSeen tells whether the victim's team had the killer in sight. It is
	// known only for a shot at one of the recorder's team.
	KillerSeen *bool `json:"killer_seen,omitempty"`
}

// Vehicle is what a player drove. An unknown one has its tag as Name.
type Vehicle struct {
	Key   string `json:"key"`
	Name  string `json:"name"`
	Class string `json:"class,omitempty"`
	Tier  int    `json:"tier,omitempty"`
	// FormerKey is the key in the file, where the game has since renamed it to Key.
	FormerKey string `json:"former_key,omitempty"`
}

// Classes are those that a Vehicle can have.
var Classes = []string{"heavyTank", "mediumTank", "lightTank", "AT-SPG", "SPG"}

// Result is a player's official figures by name. The library sums "damage",
// "kills" and "survived" (0 or 1).
type Result map[string]float64

// Has tells whether a figure is known.
func (r Result) Has(name string) bool {
	_, known := r[name]
	return known
}

// Report shows how far a decoding can be trusted.
type Report struct {
	// Understood is the share of packets whose meaning is decoded, from 0 to 1.
	Understood float64 `json:"understood"`
	Roles      []Role  `json:"roles"`
	Checks     []Check `json:"checks"`
}

// Role tells which packets were given a meaning, and on what evidence.
type Role struct {
	Name     string  `json:"name"`
	Assigned bool    `json:"assigned"`
	Type     *uint32 `json:"type,omitempty"`
	Subtype  *uint32 `json:"subtype,omitempty"`
	Packets  int     `json:"packets"`
	Evidence string  `json:"evidence"`
}

// Check sets a figure from the stream against an independent one.
type Check struct {
	Name     string   `json:"name"`
	Stream   *float64 `json:"stream"`
	Official *float64 `json:"official"`
	// Own means that Official is no outside figure, but the recording's own total, of which Stream is a part.
	Own     bool    `json:"own,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Note is the English of Notices.
	Note    string          `json:"note"`
	Notices []notice.Notice `json:"notices,omitempty"`
}

// Noting returns the check with these sentences for its note.
func (c Check) Noting(notices ...notice.Notice) Check {
	c.Note, c.Notices = "", notices
	for _, n := range notices {
		c.Note = strings.TrimSpace(c.Note + " " + n.Detail)
	}
	return c
}

// Verdict is the outcome of a Check.
type Verdict string

// The verdicts. Expected is a difference that one player's view must have.
const (
	Agrees    Verdict = "agrees"
	Differs   Verdict = "differs"
	Expected  Verdict = "expected"
	Unchecked Verdict = "unchecked"
)

// ChanceOf turns the chance of team 1 into that of one of two teams, or back.
func ChanceOf(team int32, chance float64) float64 { return math.Abs(float64(team-1) - chance) }

// Warn adds warnings.
func (s *Summary) Warn(notices ...notice.Notice) {
	s.Warnings = append([]string{}, s.Warnings...)
	for _, n := range notices {
		s.Warnings, s.Notices = append(s.Warnings, n.Detail), append(s.Notices, n)
	}
}
