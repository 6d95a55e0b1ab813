package server

import (
	"context"
	"iter"
	"net/http"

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
// a large state calls it before it does; see read.reserveForReplay.
func (rec recording) Reserve(ctx context.Context, size int64) error {
	return readOf(ctx).reserveForReplay(ctx, rec.id, size)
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

// sourceHandler handles a route that takes merged=true.
type sourceHandler func(http.ResponseWriter, *http.Request, source.Source) error

// withSource gives the handler the merged battle, or else the one recording.
func (s *Server) withSource(handle sourceHandler) http.HandlerFunc {
	return s.withRecording(func(w http.ResponseWriter, r *http.Request, rec recording) error {
		merged, err := s.mergedBattle(r)
		switch {
		case err != nil:
			return err
		case merged != nil:
			return handle(w, r, merged)
		}
		return handle(w, r, rec)
	})
}
