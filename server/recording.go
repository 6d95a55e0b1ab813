package server

import (
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

// recording is a replay's decoding, with the game that can read it.
type recording struct {
	*store.Recording
	game timeline.Game
}

// recordingHandler handles a route that needs a decoded replay.
type recordingHandler func(http.ResponseWriter, *http.Request, recording) error

func (s *Server) withRecording(handle recordingHandler) http.HandlerFunc {
	return route(func(w http.ResponseWriter, r *http.Request) error {
		stored, err := s.library.Recording(r.Context(), pathParam(r, "id"))
		if err != nil {
			return err
		}
		game, err := s.games.Find(stored.Game)
		if err != nil {
			return err
		}
		return handle(w, r, recording{stored, game})
	})
}

func readReport(w http.ResponseWriter, r *http.Request, rec recording) error {
	report, err := rec.Report(r.Context())
	return respond(w, report, err)
}

// readView serves the routes that only the recording's own game has.
func (s *Server) readView(w http.ResponseWriter, r *http.Request, rec recording) error {
	views, name := rec.game.Views(), pathParam(r, "view")
	view, ok := views[name]
	if !ok {
		return timeline.Refuse(timeline.ErrNotFound, "A replay of %s has no %q. That game's own routes are: %s.",
			rec.game.Traits().Name, name, strings.Join(slices.Sorted(maps.Keys(views)), ", "))
	}
	p := newParams(r)
	query := timeline.Query{
		T: p.timeWithin(rec.Recording), Span: p.span(), Path: p.text("path"),
		Player: p.integer("player"), Depth: p.count("depth", 0, 0, math.MaxInt32),
	}
	if p.err != nil {
		return p.err
	}
	value, err := runLimited(r.Context(), s.limiter, rec.Game, func() (any, error) { return view(r.Context(), rec, query) })
	return respond(w, value, err)
}
