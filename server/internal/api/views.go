package api

import (
	"math"
	"net/http"

	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
	"hindsight/server/internal/battle/source"
	"hindsight/server/internal/limit"
)

func readReport(w http.ResponseWriter, r *http.Request, rec recording) error {
	report, err := rec.Report(r.Context())
	return respond(w, report, err)
}

// readView serves the routes that only the recording's own game has.
func readView(w http.ResponseWriter, r *http.Request, rec recording) error {
	return readNamedView(w, r, rec, pathParam(r, "view"))
}

func readNamedView(w http.ResponseWriter, r *http.Request, rec recording, name string) error {
	view, ok := rec.game.Views()[name]
	if !ok {
		return refusal.New(refusal.NotFound, "no_such_view", "A replay of %s has no %q. The routes are listed in /api/v1/openapi.yaml.", rec.game.Traits().Name, name)
	}
	p := newParams(r)
	query := timeline.Query{
		T: p.timeWithin(rec), Span: p.span(), Path: p.text("path"),
		Player: p.integer("player"), Depth: p.count("depth", 0, 0, math.MaxInt32),
	}
	if p.err != nil {
		return p.err
	}
	if err := limit.Of(r.Context()).Queue(rec.Game + " " + name); err != nil {
		return err
	}
	value, err := view(r.Context(), rec, query)
	if write, streamed := value.(timeline.Streamed); streamed {
		return writeStreamedJSON(w, r, write)
	}
	return respond(w, value, err)
}

// readSeries serves the one view that a merged battle has of its own.
func readSeries(w http.ResponseWriter, r *http.Request, src source.Source) error {
	if rec, single := src.(recording); single {
		return readNamedView(w, r, rec, "series")
	}
	series, err := timeline.DocumentView("series")(r.Context(), src, timeline.Query{})
	return respond(w, series, err)
}
