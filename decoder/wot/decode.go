package wot

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"hindsight/decoder/combat"
	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/battle"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/container"
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/pickle"
	"hindsight/decoder/wot/internal/roster"
)

// replay is one file while it is decoded.
type replay struct {
	battle.Input
	loader  *pickle.Loader
	header  container.Header
	outcome *battle.Outcome
	// foreign means that the file holds another battle's results.
	foreign  bool
	partial  bool
	warnings []string
}

func (g game) Decode(ctx context.Context, source io.Reader, out timeline.Sink) (*timeline.Summary, error) {
	b := takeBuffers()
	defer b.release()
	if err := b.file.Read(ctx, source, g.limits.Inflated); err != nil {
		return nil, err
	}
	return g.decode(ctx, &b.file, b, out)
}

func (g game) decode(ctx context.Context, file *container.File, b *buffers, out timeline.Sink) (summary *timeline.Summary, err error) {
	r := &replay{warnings: []string{}}
	r.Stream, r.MaxEvents, r.loader = &b.stream, g.limits.List, pickle.NewLoader(g.limits)
	r.loader.SetBudget(g.limits.Inflated / 8) // a byte of pickle costs far more time than a byte of stream
	if err := r.open(file, g.limits); err != nil {
		return nil, err
	}
	tanks := r.headerRoster()
	r.findResults(file, tanks)
	if r.Findings, err = calibration.Calibrate(ctx, r.Stream, tanks, r.loader, &b.survey); err != nil {
		return nil, err
	}
	if tanks.Overfull {
		return nil, timeline.Refuse(timeline.ErrTooLarge, "This replay lists more than %d tanks, which no battle has.", roster.MaxTanks)
	}
	r.warnings = append(r.warnings, r.Findings.Warnings...)
	if err := timeline.AttachDocument(out, calibrationName, r.Findings.Calibration); err != nil {
		return nil, err
	}
	r.Map = facts.Map(r.header.MapKey, r.header.Mode(), r.header.Version())
	r.Respawns = facts.Respawns(r.header.BattleType) || r.Findings.KilledTwice
	if r.outcome, err = battle.Play(ctx, r.Input, out); err != nil {
		return nil, err
	}
	if err := r.attachViews(out); err != nil {
		return nil, err
	}
	return r.summary(), nil
}

func (r *replay) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// open reads the header and frames the stream, and says what is wrong with them.
func (r *replay) open(file *container.File, limits timeline.Limits) error {
	if err := r.Stream.Frame(file.Stream, file.Fault == container.Damaged, limits); err != nil {
		return err
	}
	var hasHeader bool
	r.header, hasHeader = file.Header()
	count := r.Stream.Len()
	if count == 0 && len(r.header.Vehicles) == 0 {
		return timeline.Refuse(timeline.ErrUnreadable,
			"This file starts as a World of Tanks replay does, but neither its header nor its packets can be read. It is cut off, damaged or from another game.")
	}
	_, end := r.Stream.Span()
	r.partial = !hasHeader || count == 0 || file.Fault != container.Intact || r.Stream.Stopped != ""
	switch {
	case count == 0:
		r.warn("No packet can be read, so there is only the roster. The file is cut off or damaged, or the game was still writing it.")
	case file.Fault == container.CutOff:
		r.warn("The file is cut off after %d packets, %g s into the recording. What came later is missing.", count, end.Seconds())
	case file.Fault == container.Damaged:
		r.warn("The file is damaged. %d packets could be read, up to %g s into the recording, and some of those may be wrong.", count, end.Seconds())
	case r.Stream.Stopped != "":
		r.warn("Reading stopped at packet %d, %g s into the recording, because %s. What came later is missing.", count, end.Seconds(), r.Stream.Stopped)
	}
	if !hasHeader {
		r.warn("The header is damaged, so the map, the date and some names are missing.")
	}
	return nil
}

func (r *replay) headerRoster() *roster.Roster {
	tanks := &roster.Roster{}
	for _, id := range slices.Sorted(maps.Keys(r.header.Vehicles)) {
		v := r.header.Vehicles[id]
		tanks.Add(roster.Member{ID: id, Team: v.Team, Name: v.Name, Alias: v.Alias, Clan: v.Clan, Tag: v.Tag, FullHealth: max(0, v.MaxHealth)})
	}
	// Unless just one tank has the name, the stream has to tell.
	named := slices.DeleteFunc(slices.Clone(tanks.Members), func(m *roster.Member) bool {
		return m.Name != r.header.PlayerName && m.Alias != r.header.PlayerName
	})
	if len(named) == 1 && r.header.PlayerName != "" {
		tanks.Recorder = named[0].ID
	}
	return tanks
}

func (r *replay) attachViews(out timeline.Sink) error {
	if err := timeline.AttachDocument(out, seriesName, map[string]any{"items": r.outcome.Series}); err != nil {
		return err
	}
	if err := combat.Attach(out, r.outcome.Shots, r.outcome.Log); err != nil {
		return err
	}
	if r.Results != nil {
		return out.Attach(timeline.Attachment{Name: resultsName, Data: r.Results.Document})
	}
	r.warn("%s", r.whyNoResults())
	return out.Attach(timeline.Attachment{Name: noResultsName, Data: []byte(r.whyNoResults())})
}
