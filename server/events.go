package server

import (
	"cmp"
	"net/http"

	"hindsight/store"
)

func (p *params) eventFilter(commands bool) store.EventFilter {
	return store.EventFilter{
		Commands: commands, Kinds: p.values("kind"), Span: p.span(),
		Actor: cmp.Or(p.integer("actor"), p.integer("player")), Target: p.integer("target"), Entity: p.integer("entity"),
	}
}

// listEvents lists events, or the players' commands, which have the same form.
func listEvents(commands bool) recordingHandler {
	return func(w http.ResponseWriter, r *http.Request, rec recording) error {
		p := newParams(r)
		filter, page := p.eventFilter(commands), p.page()
		if p.err != nil {
			return p.err
		}
		events, next, err := rec.Events(r.Context(), filter, page)
		return respond(w, newList(events, next), err)
	}
}
