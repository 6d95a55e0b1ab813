package merge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hindsight/decoder/combat"
	"hindsight/decoder/timeline"
	"hindsight/server/internal/positions"
	"hindsight/store"
)

// Each of these is several times what a real battle needs.
const (
	maxFiles   = 60
	maxPlayers = 200
	maxEvents  = 10_000
	maxLength  = 3600 * timeline.Second
)

// file is one replay. Once it is aligned, its events and shots are on the battle's clock.
type file struct {
	File
	recording *store.Recording
	summary   *timeline.Summary
	events    []timeline.Event
	shots     []combat.Shot
}

func (f *file) covers(t timeline.Time) bool { return t >= f.Start && t <= f.End }

// unfit is the reason why a replay cannot be merged.
type unfit string

func (u unfit) Error() string { return string(u) }

// merge takes the replay first, and then the others, those that cover most first.
func merge(ctx context.Context, library *store.Store, filter store.Filter, first string, replays []store.Battle) (*Battle, error) {
	slices.SortFunc(replays, func(a, b store.Battle) int {
		return cmp.Or(rank(b.Replay == first)-rank(a.Replay == first), cmp.Compare(b.Coverage, a.Coverage), cmp.Compare(a.Replay, b.Replay))
	})
	if len(replays) == 0 || replays[0].Replay != first { // it was deleted a moment ago
		return nil, errDropped
	}
	report := Report{LeftOut: []LeftOut{}}
	var files []*file
	for i := range replays {
		replay := &replays[i]
		if len(files) == maxFiles {
			report.LeftOut = append(report.LeftOut, LeftOut{replay.Replay, fmt.Sprintf("At most %d replays are merged.", maxFiles)})
			continue
		}
		f, err := load(ctx, library, replay)
		reason, isUnfit := errors.AsType[unfit](err)
		switch {
		case err == nil:
			files = append(files, f)
		case i > 0 && (isUnfit || errors.Is(err, store.ErrDamaged)):
			report.LeftOut = append(report.LeftOut, LeftOut{replay.Replay, err.Error()})
		case isUnfit:
			return nil, timeline.Refuse(timeline.ErrUnreadable, "This replay cannot be merged. %s", reason)
		default:
			return nil, err
		}
	}
	files, contradicting := align(files)
	report.LeftOut = append(report.LeftOut, contradicting...)
	var decodings []int64
	for _, f := range files {
		report.Files, decodings = append(report.Files, f.File), append(decodings, f.recording.Version())
	}

	const eventSize = 400
	c := &content{events: mergeEvents(files), attachments: map[string][]byte{}}
	b := &Battle{Recording: files[0].recording, Report: report, library: library, filter: filter, decodings: decodings}
	b.Summary, b.Report.ResultsFrom = mergeSummaries(files)
	b.content.Store(c)
	log, err := combat.Log(ctx, b.Recording)
	if err := cmp.Or(err, c.grow(eventSize*len(c.events)), combat.Attach(c, mergeShots(files), log)); err != nil {
		return nil, err
	}
	return b, positions.Attach(c, func(out timeline.Sink) (err error) {
		c.reporters, err = mergeFrames(ctx, files, &b.Summary, c.events, out)
		return err
	})
}

func rank(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func load(ctx context.Context, library *store.Store, stored *store.Battle) (*file, error) {
	replay, err := library.Replay(ctx, stored.Replay)
	if err != nil {
		return nil, err
	}
	f := &file{File: File{Replay: replay.ID, Recorder: replay.Recorder, Start: stored.Start, End: stored.End}, recording: &stored.Recording, summary: &replay.Summary}
	events, more, err := stored.Events(ctx, store.EventFilter{}, store.Page{Limit: maxEvents})
	if err != nil {
		return nil, err
	}
	if more != "" || len(replay.Players) > maxPlayers || f.End-f.Start > maxLength {
		return nil, unfit(fmt.Sprintf("It has over %d events or %d players, or lasts over an hour.", maxEvents, maxPlayers))
	}
	f.events = events
	if f.shots, err = combat.Shots(ctx, stored); errors.Is(err, timeline.ErrNotFound) {
		return nil, unfit("It has not been decoded again by this release yet.")
	}
	return f, err
}
