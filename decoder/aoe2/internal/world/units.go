package world

import "hindsight/decoder/timeline"

const (
	// step is how much game time one frame of movement may cover. Births, deaths
	// and removals are not held back.
	step = timeline.Second / 10
	// memory is how long a unit can be asked for after it has gone, since its
	// arrows may still land.
	memory      = 10 * timeline.Second
	maxDeparted = 4096
)

type look struct {
	Body
	team  int32
	maxHP float64 // 0 if unknown
}

type unit struct {
	look
	id           int32
	gone, dirty  bool
	hasOwnMaster bool
}

type departure struct {
	*unit
	t timeline.Time
}

// units turns the entities that move into frames.
type units struct {
	recorder *timeline.Recorder
	byID     map[int32]*unit
	recent   map[int32]*unit // those in departed
	t        timeline.Time
	dirty    []*unit
	departed []departure

	stale  bool // a master or a team has changed
	credit int
}

// advance ends the step that t has left behind.
func (us *units) advance(t timeline.Time) (err error) {
	if t/step != us.t/step && len(us.dirty) > 0 {
		us.hurry()
		err = us.commit()
	}
	us.t = t
	for len(us.departed) > 0 && t-us.departed[0].t > memory {
		us.forgetOldest()
	}
	return err
}

func (us *units) forgetOldest() {
	if oldest := us.departed[0]; us.recent[oldest.id] == oldest.unit {
		delete(us.recent, oldest.id)
	}
	us.departed = us.departed[1:]
}

// refreshDue holds a look at all entities back until a byte of patch has come
// for each, which keeps time in step with the file's size.
func (us *units) refreshDue(patchSize, entities int) bool {
	us.credit += patchSize
	if !us.stale || us.credit < entities {
		return false
	}
	us.stale, us.credit = false, 0
	return true
}

// update takes a unit that is present, or else a new one.
func (us *units) update(u *unit, now look, isNew bool) {
	if isNew {
		us.byID[u.id] = u
	}
	changed, urgent := u.look != now, isNew || u.Alive != now.Alive
	u.look = now
	switch {
	case urgent:
		us.write(u)
	case changed && !u.dirty:
		u.dirty, us.dirty = true, append(us.dirty, u)
	}
	if len(us.dirty) > len(us.byID) {
		us.hurry() // or it would grow while the clock stands still and units come and go
	}
}

func (us *units) remove(u *unit) {
	u.gone, us.recent[u.id] = true, u
	delete(us.byID, u.id)
	us.recorder.Remove(u.id)
	us.departed = append(us.departed, departure{u, us.t})
	if len(us.departed) > maxDeparted {
		us.forgetOldest()
	}
}

// hurry puts all that was held back into the next commit.
func (us *units) hurry() {
	for _, u := range us.dirty {
		if u.dirty = false; !u.gone {
			us.write(u)
		}
	}
	us.dirty = us.dirty[:0]
}

func (us *units) write(u *unit) {
	e := us.recorder.Edit(u.id)
	e.Set(timeline.X, u.X)
	e.Set(timeline.Y, u.Y)
	e.Set(timeline.HP, u.HP)
	e.Set(timeline.Owner, float64(u.Owner))
	e.Set(timeline.Team, float64(u.team))
	e.Set(timeline.Type, float64(u.Type))
	e.SetFlag(timeline.Alive, u.Alive)
	if e.Set(timeline.MaxHP, u.maxHP); u.maxHP <= 0 {
		e.Forget(timeline.MaxHP)
	}
	if e.SetFlag(timeline.Built, u.Built); u.Class != Building {
		e.Forget(timeline.Built)
	}
}

func (us *units) commit() error { return us.recorder.Commit(us.t) }

func (us *units) close() error {
	us.hurry()
	if err := us.commit(); err != nil {
		return err
	}
	return us.recorder.Close()
}
