package server

import (
	"net/http"

	"hindsight/decoder/timeline"
)

func (s *Server) listGames(w http.ResponseWriter, _ *http.Request) error {
	var games []timeline.Traits
	for _, game := range s.games {
		games = append(games, game.Traits())
	}
	return writeJSON(w, http.StatusOK, newList(games, ""))
}

func (s *Server) listFacets(w http.ResponseWriter, r *http.Request) error {
	p := newParams(r)
	filter := s.replayFilter(p)
	if p.err != nil {
		return p.err
	}
	facets, err := s.library.FacetsWithin(r.Context(), filter, p.values("only")...)
	for i, facet := range facets["game"] {
		if game, err := s.games.Find(facet.Value); err == nil {
			facets["game"][i].Label = game.Traits().Name
		}
	}
	return respond(w, facets, err)
}
