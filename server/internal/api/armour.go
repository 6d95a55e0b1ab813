package api

import (
	"context"
	"net/http"

	"hindsight/server/internal/stats"
	"hindsight/server/internal/stats/armour"
	"hindsight/store"
)

func (s *API) readArmour(w http.ResponseWriter, r *http.Request) error {
	p := newParams(r)
	filter, tier := s.replayFilter(p), p.count("tier", 0, 1, 11)
	if err := p.strictly(); err != nil {
		return err
	}
	filter.WithVehicle = pathParam(r, "key")
	filter, scope, err := stats.Narrow(r.Context(), s.Library, filter, false)
	if err == nil {
		_, err = s.Reviews.CatchUp(r.Context())
	}
	if err != nil {
		return err
	}
	// A tank is the same on every realm.
	filter.Realm, filter.WithVehicle = p.text("realm"), ""
	found, err := armour.OfVehicle(r.Context(), s.Library, filter, pathParam(r, "key"), tier)
	found.Simulated = scope.Simulated
	return respond(w, found, err)
}

func (s *API) readBounces(ctx context.Context, library *store.Store, filter store.Filter) (*armour.Armour, error) {
	filter, scope, err := stats.Narrow(ctx, library, filter, true)
	if err == nil {
		_, err = s.Reviews.CatchUp(ctx)
	}
	if err != nil {
		return nil, err
	}
	found, err := armour.OfTargets(ctx, library, filter)
	found.Simulated = scope.Simulated
	return found, err
}
