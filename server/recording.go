package server

import (
	"context"
	"io"
	"iter"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/source"
	"hindsight/store"
)

// recording is a replay's decoding, with the game that can read it.
type recording struct {
	*store.Recording
	id   string
	game timeline.Game
	// entityPackets is the server's cache.
	entityPackets *lru.Cache[entityKey, []int]
}

var _ source.Source = recording{}

func (rec recording) Span() (start, end timeline.Time) { return rec.Start, rec.End }

func (rec recording) Seek(ctx context.Context, t timeline.Time) (source.Playhead, error) {
	return rec.Recording.Seek(ctx, t)
}

func (rec recording) Positions(ctx context.Context, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
	return rec.game.Positions(ctx, rec, filter)
}

// Reserve waits until the request may use size bytes in all. A game that rebuilds
// a large state calls it before it does; see read.reserve.
func (rec recording) Reserve(ctx context.Context, size int64) error {
	return readOf(ctx).reserve(ctx, rec.id, size)
}

// viewStreamer is a game that can write its large views piece by piece.
type viewStreamer interface {
	StreamedViews() map[string]func(context.Context, timeline.Recording, timeline.Query, io.Writer) error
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
		return handle(w, r, recording{stored, pathParam(r, "id"), game, s.entityPackets})
	})
}

func readReport(w http.ResponseWriter, r *http.Request, rec recording) error {
	report, err := rec.Report(r.Context())
	return respond(w, report, err)
}

// readView serves the routes that only the recording's own game has.
func readView(w http.ResponseWriter, r *http.Request, rec recording) error {
	return readNamedView(w, r, rec, pathParam(r, "view"))
}

func readNamedView(w http.ResponseWriter, r *http.Request, rec recording, name string) error {
	views := rec.game.Views()
	view, ok := views[name]
	if !ok {
		return timeline.Refuse(timeline.ErrNotFound, "A replay of %s has no %q. That game's own routes are: %s.",
			rec.game.Traits().Name, name, strings.Join(slices.Sorted(maps.Keys(views)), ", "))
	}
	p := newParams(r)
	query := timeline.Query{
		T: p.timeWithin(rec), Span: p.span(), Path: p.text("path"),
		Player: p.integer("player"), Depth: p.count("depth", 0, 0, math.MaxInt32),
	}
	if p.err != nil {
		return p.err
	}
	rd := readOf(r.Context())
	if err := rd.takeTurn(r.Context(), rd.limiter.lane(rec.Game+" "+name)); err != nil {
		return err
	}
	if game, ok := rec.game.(viewStreamer); ok {
		if write := game.StreamedViews()[name]; write != nil {
			return writeStreamedJSON(w, r, func(out io.Writer) error { return write(r.Context(), rec, query, out) })
		}
	}
	value, err := view(r.Context(), rec, query)
	return respond(w, value, err)
}
