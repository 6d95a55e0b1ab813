package aoe2

import (
	"cmp"
	"errors"
	"fmt"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/timeline"
)

// maxGaps is how many gaps get a warning of their own.
const maxGaps = 10

// frameStats counts the frames that were applied and those that were not.
type frameStats struct {
	frames, deltas, snapshots int
	start, end                timeline.Time
	compared, agreed          int // frames whose stamp was compared with the state's time, and was equal
	gaps                      []gap
	moreGaps                  int
	inGap                     bool // the last frame was not applied
}

// gap is a run of frames that were not applied.
type gap struct {
	first, next int // next is the snapshot that ended it, or 0
	t           timeline.Time
	cause       error
}

func (stats *frameStats) add(p *timeline.Packet, fault error) {
	if stats.frames++; stats.frames == 1 {
		stats.start = p.T
	}
	stats.end = p.T
	switch p.PacketKind {
	case seek.Delta:
		stats.deltas++
	case seek.Snapshot:
		stats.snapshots++
	}
	switch {
	case fault != nil && !stats.inGap && len(stats.gaps) < maxGaps:
		stats.gaps = append(stats.gaps, gap{first: p.Seq, t: p.T, cause: fault})
	case fault != nil && !stats.inGap:
		stats.moreGaps++
	case fault == nil && stats.inGap && stats.moreGaps == 0:
		stats.gaps[len(stats.gaps)-1].next = p.Seq
	}
	stats.inGap = fault != nil
}

func (stats *frameStats) compareClocks(agree bool) {
	if stats.compared++; agree {
		stats.agreed++
	}
}

func (g gap) warning() string {
	text := fmt.Sprintf("Frame %d (t=%v) is damaged: %v.", g.first, g.t.Seconds(), g.cause)
	var fault *patch.Fault
	if errors.Is(g.cause, errNoState) {
		text = "The recording does not start with a snapshot, without which patches cannot be read."
	} else if errors.As(g.cause, &fault) {
		text = fmt.Sprintf("Frame %d (t=%v) stopped at %v.", g.first, g.t.Seconds(), fault)
	}
	if errors.Is(g.cause, patch.ErrField) || errors.Is(g.cause, patch.ErrModel) {
		text += " If the game has added it, decode the file again with a schema file that has it."
	}
	if g.next == 0 {
		return text + " No snapshot that can be read follows, so from there on only events and commands are known."
	}
	return text + fmt.Sprintf(" The state is known again from the snapshot in frame %d.", g.next)
}

func (d *decoding) summary() *timeline.Summary {
	stats := &d.stats
	s := &timeline.Summary{
		Version: d.file.GameVersion, Start: stats.start, End: stats.end, PacketCount: stats.frames,
		BattleStart: new(timeline.Time(0)), // the game has no countdown
		Warnings:    []string{},
		Report:      d.report(),
	}
	d.watcher.Summarise(s)
	for _, g := range stats.gaps {
		s.Warnings = append(s.Warnings, g.warning())
	}
	if stats.moreGaps > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("The state is lost in %d more places.", stats.moreGaps))
	}
	if d.file.StopReason != nil {
		s.Warnings = append(s.Warnings, fmt.Sprintf("The file cannot be read past frame %d (t=%v): %v.", stats.frames-1, stats.end.Seconds(), d.file.StopReason))
	}
	if n := d.events.Unreadable; n > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d events or commands are damaged and were left out.", n))
	}
	s.Partial = len(s.Warnings) > 0
	return s
}

func (d *decoding) report() *timeline.Report {
	stats, counts := &d.stats, d.events.Counts
	applied, messages := stats.deltas+stats.snapshots, counts.Events+counts.Commands
	schemaName := cmp.Or(d.schema.Name, "that was passed")
	layout := string(d.file.Layout)
	if d.file.Compression != "" {
		layout += ", in " + d.file.Compression
	}
	role := func(kind timeline.PacketKind, packets int, evidence string) timeline.Role {
		return timeline.Role{Name: kind.Name, Assigned: packets > 0, Type: &kind.Type, Packets: packets, Evidence: evidence}
	}
	return &timeline.Report{
		Understood: float64(applied) / float64(stats.frames),
		Roles: []timeline.Role{
			role(seek.Snapshot, stats.snapshots, fmt.Sprintf("Patches that start by creating a child of the root. The file is %s.", layout)),
			role(seek.Delta, stats.deltas, fmt.Sprintf("Other patches that ran to their last byte and back to the root under the schema %s.", schemaName)),
		},
		Checks: []timeline.Check{
			check("Frames applied", applied, stats.frames, timeline.Differs,
				fmt.Sprintf("Frames whose patch fits the schema %s, against all frames.", schemaName)),
			check("Frame time", stats.agreed, stats.compared, timeline.Differs,
				"Frames whose stamp equals the world's time after their patch, against those applied."),
			check("Kills", counts.KillsInState, counts.Kills, timeline.Expected,
				"Kills that the entity's state shows, against all. An entity can be gone before a frame shows it dead."),
			check("Events and commands", messages-counts.Unknown-counts.Unreadable, messages, timeline.Differs,
				"Those of a known kind, against all."),
		},
	}
}

func check(name string, got, of int, otherwise timeline.Verdict, note string) timeline.Check {
	c := timeline.Check{Name: name, Stream: new(float64(got)), Official: new(float64(of)), Verdict: otherwise, Note: note}
	switch of {
	case 0:
		c.Verdict = timeline.Unchecked
	case got:
		c.Verdict = timeline.Agrees
	}
	return c
}
