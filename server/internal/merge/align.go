package merge

import (
	"fmt"
	"maps"
	"slices"

	"hindsight/decoder/timeline"
)

const (
	// Two clocks agree if this share of the shared moments lies within tolerance of their median difference.
	leastAgreeing = 0.8
	tolerance     = 2 * timeline.Second
	// greeting is how long the game takes to tell a late joiner what has happened so far.
	greeting = timeline.Second
)

// moment names something that every client is told of at the same time.
type moment struct {
	kind string
	id   int64
}

// moments returns those that occur once in a file.
func (f *file) moments() map[moment]timeline.Time {
	times, repeated := map[moment]timeline.Time{}, map[moment]bool{}
	add := func(kind string, id int64, t timeline.Time) {
		m := moment{kind, id}
		if _, repeated[m] = times[m]; t > f.Start+greeting || kind == "start" {
			times[m] = t
		}
	}
	for _, shot := range f.shots {
		if shot.ID != 0 {
			add(timeline.Shot, int64(shot.ID), shot.T)
		}
	}
	for _, e := range f.events {
		if e.Kind == timeline.Kill {
			add(e.Kind, int64(*e.Target), e.T)
		}
	}
	for kind, t := range map[string]*timeline.Time{"start": f.summary.BattleStart, "end": f.summary.BattleEnd} {
		if t != nil {
			add(kind, 0, *t+f.Offset)
		}
	}
	maps.DeleteFunc(times, func(m moment, _ timeline.Time) bool { return repeated[m] })
	return times
}

// align moves the files onto the clock of the first. It leaves out those that contradict a file before them.
func align(files []*file) (aligned []*file, leftOut []LeftOut) {
	aligned, known := files[:1:1], files[0].moments()
	files[0].shift(0)
	waiting := slices.Clone(files[1:])
	for {
		// A file may share moments only with one that comes after it.
		i := slices.IndexFunc(waiting, func(f *file) bool { return len(f.differences(known)) > 0 })
		if i < 0 {
			break
		}
		f := waiting[i]
		waiting = slices.Delete(waiting, i, i+1)
		if reason := f.join(aligned, known); reason != "" {
			leftOut = append(leftOut, LeftOut{f.Replay, reason})
			continue
		}
		own := f.moments()
		maps.Copy(own, known)
		aligned, known = append(aligned, f), own
	}
	for _, f := range waiting {
		leftOut = append(leftOut, LeftOut{f.Replay, "It shares no shot, kill, start or end with the others, so its clock cannot be set."})
	}
	return aligned, leftOut
}

// differences returns, in order, how much later each shared moment is on the battle's clock.
func (f *file) differences(known map[moment]timeline.Time) (differences []timeline.Time) {
	for m, t := range f.moments() {
		if other, shared := known[m]; shared {
			differences = append(differences, other-t)
		}
	}
	slices.Sort(differences)
	return differences
}

// join sets the file's clock, or returns why it does not fit the others.
func (f *file) join(others []*file, known map[moment]timeline.Time) (reason string) {
	for _, other := range others {
		if what := contradiction(f, other); what != "" {
			return fmt.Sprintf("It contradicts replay %s: %s.", other.Replay, what)
		}
	}
	differences := f.differences(known)
	offset, agreeing := differences[len(differences)/2], 0
	for _, difference := range differences {
		agreeing += rank(max(difference-offset, offset-difference) <= tolerance)
	}
	if float64(agreeing) < leastAgreeing*float64(len(differences)) || max(offset, -offset) > maxLength {
		return fmt.Sprintf("Its clock does not keep step with the others: %d of %d shared moments agree.", agreeing, len(differences))
	}
	f.Shared = agreeing
	f.shift(offset)
	return ""
}

func contradiction(a, b *file) string {
	x, y := a.summary, b.summary
	switch {
	case x.Simulated != y.Simulated:
		return "only one of them is simulated"
	case x.Map.Key != y.Map.Key:
		return fmt.Sprintf("the map is %s in one and %s in the other", x.Map.Name, y.Map.Name)
	case differ(x.WinnerTeam, y.WinnerTeam):
		return "the winners differ"
	}
	shared := 0
	for _, p := range x.Players {
		i := slices.IndexFunc(y.Players, func(q timeline.Player) bool { return q.ID == p.ID })
		if i < 0 {
			continue
		}
		shared++
		switch q := y.Players[i]; {
		case p.Team != q.Team && p.Team != 0 && q.Team != 0, p.Account != q.Account && p.Account != "" && q.Account != "":
			return fmt.Sprintf("tank %d belongs to different players", p.ID)
		// Where tanks come back, a file that stops earlier has an earlier death.
		case p.Death != nil && q.Death != nil && differ(p.Death.Killer, q.Death.Killer) && a.deaths(p.ID)+b.deaths(p.ID) == 2:
			return fmt.Sprintf("tank %d has different killers", p.ID)
		}
	}
	if shared == 0 {
		return "they have no tank in common"
	}
	return ""
}

func (f *file) deaths(tank int32) (count int) {
	for _, e := range f.events {
		count += rank(e.Kind == timeline.Kill && *e.Target == tank)
	}
	return count
}

// differ tells whether both values are known and not the same.
func differ[T comparable](a, b *T) bool { return a != nil && b != nil && *a != *b }

// shift adds offset to the file's times, and names the file in what it holds.
func (f *file) shift(offset timeline.Time) {
	f.Offset, f.Start, f.End = offset, f.Start+offset, f.End+offset
	for i := range f.events {
		e := &f.events[i]
		e.T, e.Replay = e.T+offset, f.Replay
		if end, has := e.Detail["end_t"].(float64); has {
			e.Detail["end_t"] = timeline.Seconds(end) + offset
		}
	}
	for i := range f.shots {
		shot := &f.shots[i]
		shot.T, shot.EndT, shot.Replay = shot.T+offset, f.onClock(shot.EndT), f.Replay
		for j := range shot.Hits {
			shot.Hits[j].T, shot.Hits[j].Replay = shot.Hits[j].T+offset, f.Replay
		}
	}
}

// onClock turns a time of the file's own, if known, into one of the battle.
func (f *file) onClock(t *timeline.Time) *timeline.Time {
	if t == nil {
		return nil
	}
	return new(*t + f.Offset)
}
