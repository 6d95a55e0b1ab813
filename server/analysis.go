package server

import (
	"math"
	"net/http"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/analysis"
)

func (s *Server) readAnalysis(w http.ResponseWriter, r *http.Request, rec recording) error {
	summary, err := s.tankBattle(r, rec)
	if err != nil {
		return err
	}
	battle, err := analysis.Load(r.Context(), summary, parsedWhole{rec})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, battle.Analyse())
}

func (s *Server) readRecap(w http.ResponseWriter, r *http.Request, rec recording) error {
	p := newParams(r)
	tank, span := p.integer("entity"), timeline.Span{To: p.time("t", math.Round)}
	if p.err != nil {
		return p.err
	}
	summary, err := s.tankBattle(r, rec)
	if err != nil {
		return err
	}
	recap, err := analysis.ReadRecap(r.Context(), summary, parsedWhole{rec}, tank, span)
	return respond(w, recap, err)
}

func (s *Server) tankBattle(r *http.Request, rec recording) (timeline.Summary, error) {
	if !rec.game.Traits().SharedMaps {
		return timeline.Summary{}, timeline.Refuse(timeline.ErrNotFound, "Only tank battles have an analysis and recaps.")
	}
	replay, err := s.library.Replay(r.Context(), pathParam(r, "id"))
	return replay.Summary, err
}
