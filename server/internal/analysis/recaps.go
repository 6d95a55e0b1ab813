package analysis

import (
	"cmp"
	"context"
	"slices"

	"hindsight/decoder/combat"
	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
	"hindsight/server/internal/battle"
	"hindsight/server/internal/battle/source"
	"hindsight/store"
)

// Recaps explains the deaths of one battle.
type Recaps struct {
	Shots []combat.Shot

	summary       timeline.Summary
	src           source.Reader
	kills, damage []timeline.Event
	log           []combat.Entry
	// The log is that of the first file, and ends with it. teams are those that made the files.
	logEnd timeline.Time
	teams  []int32
}

// NewRecaps reads what all of them need.
func NewRecaps(ctx context.Context, summary timeline.Summary, src source.Reader) (*Recaps, error) {
	all, files := &Recaps{summary: summary, src: src}, []battle.File{{Recorder: summary.Recorder, End: summary.End}}
	if merged, ok := src.(*battle.Merged); ok {
		files = merged.Report.Files
	}
	for _, f := range files {
		all.logEnd, all.teams = files[0].End, append(all.teams, cmp.Or(summary.Player(f.Recorder), &timeline.Player{}).Team)
	}
	for e, err := range src.AllEvents(ctx, store.EventFilter{Kinds: []string{timeline.Kill, timeline.Damage}}) {
		switch {
		case err != nil:
			return nil, err
		case e.Kind == timeline.Kill:
			all.kills = append(all.kills, e)
		case e.Reason != "shot":
			all.damage = append(all.damage, e)
		}
	}
	var err error
	all.Shots, err = combat.Shots(ctx, src)
	if err == nil {
		all.log, err = combat.Log(ctx, src)
	}
	return all, err
}

// Last explains a tank's last death within span.
func (all *Recaps) Last(ctx context.Context, tank timeline.Option, span timeline.Span) (*Recap, error) {
	for _, kill := range slices.Backward(all.kills) {
		if timeline.Some(*kill.Target) == tank && span.Contains(kill.T) {
			return all.of(ctx, kill)
		}
	}
	return nil, refusal.New(refusal.NotFound, "not_destroyed", "The recording does not show tank %d being destroyed.", tank.Value)
}

// All explains every death, up to more than any real battle has.
func (all *Recaps) All(ctx context.Context) (recaps []*Recap, err error) {
	const most = 500
	for _, kill := range all.kills[:min(most, len(all.kills))] {
		recap, err := all.of(ctx, kill)
		if err != nil {
			return nil, err
		}
		recaps = append(recaps, recap)
	}
	return recaps, nil
}

func (all *Recaps) of(ctx context.Context, kill timeline.Event) (*Recap, error) {
	r := &Recap{Kill: kill, Start: source.Clamp(all.src, kill.T-recapLength), Nearby: nearby, Shots: []combat.Shot{}, Fired: []combat.Shot{}}
	r.Damage = slices.DeleteFunc(slices.Clone(all.damage), func(e timeline.Event) bool { return *e.Target != *kill.Target || !r.covers(e.T) })
	lastShot := r.pickShots(all.Shots)
	r.findRange()
	if recorder := all.summary.Recorder; recorder != nil && *recorder == *kill.Target {
		r.Gun = UnknownGun
		if kill.T <= all.logEnd {
			r.readLog(all.log, lastShot)
		}
	}
	err := r.readStates(ctx, all.src)
	r.Damage = joinTicks(r.Damage)
	victim := cmp.Or(all.summary.Player(kill.Target), &timeline.Player{})
	r.label(&all.summary, !slices.ContainsFunc(all.teams, func(team int32) bool { return team != victim.Team }))
	return r, err
}
