package server

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
)

// The slow handlers never end by themselves, so a cheap read that waited for one would time out.
func TestNoLaneDelaysCheapReads(t *testing.T) {
	t.Parallel()
	l, finish := newLimiter(DefaultMaxReadMemory, time.Minute), make(chan struct{})
	var arrived, answered sync.WaitGroup
	mux := chi.NewRouter()
	limited := mux.With(l.limitReads)
	limited.Get("/cheap", func(http.ResponseWriter, *http.Request) {})
	limited.Get("/drawing", func(_ http.ResponseWriter, r *http.Request) {
		if readOf(r.Context()).takeTurn(r.Context(), l.drawingLane) == nil {
			<-finish
		}
	})
	limited.Get("/scan", func(http.ResponseWriter, *http.Request) { <-finish })
	limited.Get("/dear", func(_ http.ResponseWriter, r *http.Request) {
		if (recording{}).Reserve(r.Context(), 0) == nil {
			<-finish
		}
	})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		mux.ServeHTTP(w, r)
	}))
	defer web.Close()
	get := func(path string) {
		if response, err := http.Get(web.URL + path); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
			t.Errorf("%s: %v %v", path, response, err)
		}
	}
	for range 12 {
		for _, path := range []string{"/drawing", "/scan", "/dear"} {
			arrived.Add(1)
			answered.Go(func() { get(path) })
		}
	}
	arrived.Wait()
	arrived.Add(1)
	get("/cheap")
	close(finish)
	answered.Wait()
}
