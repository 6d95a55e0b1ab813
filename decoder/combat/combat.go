// Package combat holds what a tank game's decoder finds about fighting: one
// record for each shell, and the recorder's own log. Both are attached to the recording.
package combat

import (
	"context"
	"encoding/json"
	"errors"

	"hindsight/decoder/timeline"
)

// Outcome is what a shell did.
type Outcome string

// The outcomes. The first four are direct hits.
const (
	Penetration   Outcome = "penetration"
	NoPenetration Outcome = "no_penetration"
	Ricochet      Outcome = "ricochet"
	Module        Outcome = "module" // only a module or the crew was harmed
	Splash        Outcome = "splash"
	Miss          Outcome = "miss"
	Unknown       Outcome = "unknown"
)

// Direct tells whether the shell itself struck a tank.
func (o Outcome) Direct() bool {
	return o == Penetration || o == NoPenetration || o == Ricochet || o == Module
}

// Shot is one shell that was seen to fly or to strike. What is unknown is nil or empty.
type Shot struct {
	// T is when it was fired, or when it struck if its flight was not seen.
	T      timeline.Time `json:"t"`
	Packet int           `json:"packet"`
	// ID is the server's, so it is the same in every replay of the battle.
	ID    uint32 `json:"id,omitempty"`
	Actor *int32 `json:"actor,omitempty"`
	// From is where the actor stood. It is nil when the actor was out of sight.
	From *timeline.Point `json:"from,omitempty"`
	// At is where the first flight ended, at EndT.
	At   *timeline.Point `json:"at,omitempty"`
	EndT *timeline.Time  `json:"end_t,omitempty"`

	// These are those of the main one of the Hits, but Damage is their sum.
	Outcome Outcome  `json:"outcome"`
	Target  *int32   `json:"target,omitempty"`
	Damage  *int     `json:"damage,omitempty"`
	Range   *float64 `json:"range,omitempty"`
	Part    string   `json:"part,omitempty"`
	Side    string   `json:"side,omitempty"`

	Shell   string  `json:"shell,omitempty"`
	Premium *bool   `json:"premium,omitempty"`
	Calibre float64 `json:"calibre,omitempty"`
	// Hits has more than one item after a ricochet or a splash.
	Hits []Hit `json:"hits,omitempty"`
	// Replay is the file that Packet is in. Only a merged battle sets it, here and in each Hit.
	Replay string `json:"replay,omitempty"`
}

// Hit is what a shell did to one tank.
type Hit struct {
	T       timeline.Time  `json:"t"`
	Packet  int            `json:"packet"`
	Target  int32          `json:"target"`
	At      timeline.Point `json:"at"`
	Outcome Outcome        `json:"outcome"`
	Damage  *int           `json:"damage,omitempty"`
	Killed  bool           `json:"killed,omitempty"`
	Range   *float64       `json:"range,omitempty"`
	// Direction is the bearing from the target to where the shell came from.
	Direction *float64 `json:"direction,omitempty"`

	Part string `json:"part,omitempty"`
	Side string `json:"side,omitempty"`
	// Point lies in the part's box, from 0 to 1: to the right, up and forwards.
	Point *[3]float64 `json:"point,omitempty"`
	// Modules are the modules and crew that were harmed. Only the recorder's are known.
	Modules []string `json:"modules,omitempty"`
	Replay  string   `json:"replay,omitempty"`
}

// Entry is one thing that the game told the recorder about their own play.
type Entry struct {
	T      timeline.Time `json:"t"`
	Packet int           `json:"packet"`
	Kind   string        `json:"kind"`
	Other  *int32        `json:"other,omitempty"`
	Amount *float64      `json:"amount,omitempty"`

	Reason  string `json:"reason,omitempty"`
	Shell   string `json:"shell,omitempty"`
	Premium *bool  `json:"premium,omitempty"`
	// ShellID tells the kinds of ammunition apart.
	ShellID uint32   `json:"shell_id,omitempty"`
	Modules []string `json:"modules,omitempty"`
}

const shotsName, logName = "shots", "log"

// Attach keeps a recording's shots and log, each in the order of time.
func Attach(out timeline.Sink, shots []Shot, log []Entry) error {
	return errors.Join(timeline.AttachDocument(out, shotsName, shots), timeline.AttachDocument(out, logName, log))
}

// Shots returns a recording's shots. The error is timeline.ErrNotFound for a game that has none.
func Shots(ctx context.Context, rec timeline.Recording) ([]Shot, error) {
	return read[Shot](ctx, rec, shotsName)
}

// Log is Shots for the recorder's log.
func Log(ctx context.Context, rec timeline.Recording) ([]Entry, error) {
	return read[Entry](ctx, rec, logName)
}

func read[T any](ctx context.Context, rec timeline.Recording, name string) (items []T, err error) {
	document, err := rec.Attachment(ctx, name, 0)
	if errors.Is(err, timeline.ErrNotFound) {
		return nil, timeline.Refuse(timeline.ErrNotFound, "This replay has no shots or log. Only tank battles have them. If this is one, an older release stored it, and it has not been decoded again yet.")
	} else if err != nil {
		return nil, err
	}
	err = json.Unmarshal(document.Data, &items)
	return items, err
}
