package store

import (
	"context"
	"iter"

	"hindsight/decoder/timeline"
)

// EventFilter picks events. Its zero value picks all.
type EventFilter struct {
	// Commands selects the players' commands instead of events.
	Commands      bool
	Kinds         []string
	Actor, Target timeline.Option
	// Entity is either the actor or the target.
	Entity timeline.Option
	Span   timeline.Span
}

const (
	eventColumns = `t, n, kind, packet, actor, target, team, amount, text, reason, from_x, from_y, at_x, at_y, detail`
	eventValues  = `VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
)

// eventArgs returns the values of an event's row. The first, the decoding, is left nil.
func eventArgs(n int, e timeline.Event) ([]any, error) {
	args := append(make([]any, 0, 16), nil, e.T.Seconds(), int64(n), e.Kind, int64(e.Packet))
	for _, id := range []*int32{e.Actor, e.Target, e.Team} {
		if id == nil {
			args = append(args, nil)
		} else {
			args = append(args, int64(*id))
		}
	}
	if e.Amount == nil {
		args = append(args, nil)
	} else {
		args = append(args, *e.Amount)
	}
	args = append(args, optional(new(e.Text)), optional(new(e.Reason)))
	for _, point := range []*timeline.Point{e.From, e.At} {
		if point == nil {
			args = append(args, nil, nil)
		} else {
			args = append(args, point.X, point.Y)
		}
	}
	detail, err := asJSON{e.Detail}.Value()
	return append(args, detail), err
}

type eventRow struct {
	timeline.Event
	n                      int
	fromX, fromY, atX, atY *float64
}

func (e *eventRow) columns() []any {
	return []any{
		&e.T, &e.n, &e.Kind, &e.Packet, &e.Actor, &e.Target, &e.Team, &e.Amount, optional(&e.Text), optional(&e.Reason),
		&e.fromX, &e.fromY, &e.atX, &e.atY, asJSON{&e.Detail},
	}
}

func point(x, y *float64) *timeline.Point {
	if x == nil || y == nil {
		return nil
	}
	return &timeline.Point{X: *x, Y: *y}
}

// eventKey is the sort key of the last event on a page.
type eventKey struct {
	T timeline.Time
	N int
}

// Events returns a page of events by time, and the cursor of the next, if any.
func (r *Recording) Events(ctx context.Context, filter EventFilter, page Page) (events []timeline.Event, next string, err error) {
	table := "events"
	if filter.Commands {
		table = "commands"
	}
	from, to := filter.Span.Bounds()
	var c conditions
	if page.Cursor != "" {
		var last eventKey
		if err := parseCursor(page.Cursor, table, &last); err != nil {
			return nil, "", err
		}
		from = max(from, last.T)
		c.add(`t > ? OR n > ?`, last.T, last.N)
	}
	c.add(`decoding = ? AND t BETWEEN ? AND ?`, r.decoding, from, to)
	if len(filter.Kinds) > 0 {
		c.add(`kind IN (SELECT value FROM json_each(?))`, asJSON{filter.Kinds})
	}
	if filter.Actor.Known {
		c.add(`actor = ?`, filter.Actor.Value)
	}
	if filter.Target.Known {
		c.add(`target = ?`, filter.Target.Value)
	}
	if filter.Entity.Known {
		c.add(`? IN (actor, target)`, filter.Entity.Value)
	}
	rows, err := collectCurrent(ctx, r, (*eventRow).columns,
		`SELECT `+eventColumns+` FROM `+table+c.where()+`ORDER BY t, n LIMIT ?`, append(c.args, page.Limit+1)...)
	if len(rows) > page.Limit {
		rows = rows[:page.Limit]
		next = makeCursor(table, eventKey{rows[page.Limit-1].T, rows[page.Limit-1].n})
	}
	events = make([]timeline.Event, len(rows))
	for i, row := range rows {
		row.From, row.At = point(row.fromX, row.fromY), point(row.atX, row.atY)
		events[i] = row.Event
	}
	return events, next, err
}

// AllEvents yields every event that the filter picks, by time.
func (r *Recording) AllEvents(ctx context.Context, filter EventFilter) iter.Seq2[timeline.Event, error] {
	return func(yield func(timeline.Event, error) bool) {
		for page := (Page{Limit: 2000}); ; {
			events, next, err := r.Events(ctx, filter, page)
			if err != nil {
				yield(timeline.Event{}, err)
				return
			}
			for _, event := range events {
				if !yield(event, nil) {
					return
				}
			}
			if page.Cursor = next; next == "" {
				return
			}
		}
	}
}
