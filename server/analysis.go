package server

import (
	"net/http"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/analysis"
)

func (s *Server) readAnalysis(w http.ResponseWriter, r *http.Request, rec recording) error {
	if !rec.game.Traits().SharedMaps {
		return timeline.Refuse(timeline.ErrNotFound, "Only tank battles have an analysis.")
	}
	replay, err := s.library.Replay(r.Context(), pathParam(r, "id"))
	if err != nil {
		return err
	}
	battle, err := analysis.Load(r.Context(), replay.Summary, rec.Recording)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, battle.Analyse())
}
