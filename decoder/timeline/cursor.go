package timeline

import (
	"cmp"
	"iter"
	"slices"
)

// Cursor plays frames forwards from a chunk's keyframe.
type Cursor struct {
	state  state
	t      Time
	frames []byte
}

// NewCursor starts at the chunk's keyframe. It keeps chunk.Data.
func NewCursor(chunk Chunk) (*Cursor, error) {
	_, keyframe, frames, err := splitFrame(chunk.Data)
	if err != nil {
		return nil, err
	}
	c := &Cursor{t: chunk.Start, frames: frames}
	return c, c.state.apply(keyframe)
}

// Advance applies the chunk's frames up to and including t.
func (c *Cursor) Advance(t Time) error {
	for len(c.frames) > 0 {
		step, body, rest, err := splitFrame(c.frames)
		if err != nil || c.t+step > t {
			return err
		}
		c.t, c.frames = c.t+step, rest
		if err := c.state.apply(body); err != nil {
			return err
		}
	}
	return nil
}

// Spent tells whether the chunk has no frame left.
func (c *Cursor) Spent() bool { return len(c.frames) == 0 }

// Continue moves a cursor that has no frame left on to the next chunk, whose keyframe is the
// state that the cursor already has.
func (c *Cursor) Continue(next Chunk) (err error) {
	_, _, c.frames, err = splitFrame(next.Data)
	return err
}

// Entities yields the present entities in no set order.
func (c *Cursor) Entities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for i := range c.state.slots {
			if s := &c.state.slots[i]; s.present && !yield(&s.now) {
				return
			}
		}
	}
}

// AppendKey appends the JSON member "entities", sorted by id. The next delta
// counts from here.
func (c *Cursor) AppendKey(dst []byte) []byte {
	c.state.flushChanges(nil)
	dst = append(dst, `"entities":[`...)
	for _, e := range slices.SortedFunc(c.Entities(), func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) }) {
		dst = append(e.appendJSON(dst, e.known), ',')
	}
	return closeList(dst)
}

// AppendDelta appends the JSON members "set" and "gone": all that changed since
// the last key or delta, however many frames lie between.
func (c *Cursor) AppendDelta(dst []byte) []byte {
	var gone []int32
	dst = append(dst, `"set":[`...)
	c.state.flushChanges(func(s *slot) {
		if changed := s.now.differences(&s.was); s.present && (changed != 0 || !s.wasPresent) {
			dst = append(s.now.appendJSON(dst, changed), ',')
		} else if s.wasPresent && !s.present {
			gone = append(gone, s.now.ID)
		}
	})
	dst = append(closeList(dst), `,"gone":[`...)
	for _, id := range gone {
		dst = append(appendFixed(dst, int64(id), 0), ',')
	}
	return closeList(dst)
}
