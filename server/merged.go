package server

import (
	"net/http"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/export"
	"hindsight/server/internal/merge"
	"hindsight/server/internal/source"
	"hindsight/store"
)

// sourceHandler handles a route that takes merged=true.
type sourceHandler func(http.ResponseWriter, *http.Request, source.Source) error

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

// mergedBattle returns nil unless the request asks for a merge, and there is another replay to merge.
func (s *Server) mergedBattle(r *http.Request) (*merge.Battle, error) {
	ctx, p := r.Context(), newParams(r)
	if p.choice("merged", "", "true", "false") != "true" {
		return nil, p.err
	}
	if s.isGuest(r) {
		return nil, timeline.Refuse(errForbidden, "A share link opens one replay, and not the battle's others.")
	}
	replay, err := s.library.Replay(ctx, pathParam(r, "id"))
	if err != nil || len(replay.SameBattle) == 0 || !replay.Decoded() {
		return nil, err
	}
	rd := readOf(ctx)
	defer rd.release()
	return s.merges.Get(ctx, replay, func() error { return rd.reserve(ctx, "", merge.Memory) })
}

// mergedReplayJSON is a replay with what the battle's other replays add to it.
func (s *Server) mergedReplayJSON(replay *store.Replay, merged *merge.Battle) replayJSON {
	replay.Summary = merged.Summary
	for i, p := range replay.Players {
		if replay.Recorder != nil && p.ID == *replay.Recorder {
			replay.Subject, replay.Outcome = &replay.Players[i], export.Outcome(replay.WinnerTeam, p.Team)
		}
	}
	answer := s.toReplayJSON(replay)
	answer.Merge = &merged.Report
	return answer
}

// readSeries serves the one view that a merged battle has of its own.
func readSeries(w http.ResponseWriter, r *http.Request, battle source.Source) error {
	if rec, single := battle.(recording); single {
		return readNamedView(w, r, rec, "series")
	}
	series, err := timeline.DocumentView("series")(r.Context(), battle, timeline.Query{})
	return respond(w, series, err)
}
