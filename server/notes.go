package server

import (
	"cmp"
	"math"
	"net/http"
	"regexp"
	"slices"
	"unicode/utf8"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

func checkLimit(what string, count, limit int) error {
	if count > limit {
		return timeline.Refuse(timeline.ErrInvalid, "There are %d %s, and the limit is %d.", count, what, limit)
	}
	return nil
}

func characters(text *string) int { return utf8.RuneCountInString(*cmp.Or(text, new(""))) }

func (s *Server) labelReplay(w http.ResponseWriter, r *http.Request) error {
	var labels store.Labels
	err := readJSON(r, &labels)
	err = cmp.Or(err, checkLimit("characters in the title", characters(labels.Title), 200), checkLimit("tags", len(labels.Tags), 50))
	for _, tag := range labels.Tags {
		err = cmp.Or(err, checkLimit("characters in a tag", characters(&tag), 50))
	}
	if err != nil {
		return err
	}
	if err := s.library.Label(r.Context(), pathParam(r, "id"), labels); err != nil {
		return err
	}
	return s.readReplay(w, r)
}

var colourForm = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func readBookmarkChange(r *http.Request) (change store.BookmarkChange, err error) {
	err = readJSON(r, &change)
	err = cmp.Or(err, checkLimit("characters in the note", characters(change.Note), 4000), checkLimit("drawings", len(change.Drawings), 200))
	if t := change.T; t != nil && (*t < 0 || *t > math.MaxInt32) {
		return change, timeline.Refuse(timeline.ErrInvalid, "t must be a time on the recording's clock, in seconds.")
	}
	for _, d := range change.Drawings {
		notAPair := func(point []float64) bool { return len(point) != 2 }
		if d.Tool != "arrow" && d.Tool != "pen" || !colourForm.MatchString(d.Colour) || len(d.Points) < 2 || slices.ContainsFunc(d.Points, notAPair) {
			return change, timeline.Refuse(timeline.ErrInvalid, `A drawing has a tool ("arrow" or "pen"), a colour such as "#ffcc00", and two or more points of [x, y].`)
		}
		err = cmp.Or(err, checkLimit("points in a drawing", len(d.Points), 2000))
	}
	return change, err
}

func (s *Server) listBookmarks(w http.ResponseWriter, r *http.Request) error {
	bookmarks, err := s.library.Bookmarks(r.Context(), pathParam(r, "id"))
	return respond(w, newList(bookmarks, ""), err)
}

func (s *Server) addBookmark(w http.ResponseWriter, r *http.Request) error {
	change, err := readBookmarkChange(r)
	if err != nil {
		return err
	}
	if change.T == nil {
		return timeline.Refuse(timeline.ErrInvalid, "A bookmark needs t, in seconds.")
	}
	bookmark, err := s.library.AddBookmark(r.Context(), pathParam(r, "id"), change)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, bookmark)
}

func (s *Server) changeBookmark(w http.ResponseWriter, r *http.Request) error {
	p := newParams(r)
	id := p.integer("bookmark")
	change, err := readBookmarkChange(r)
	if err := cmp.Or(p.err, err); err != nil {
		return err
	}
	bookmark, err := s.library.ChangeBookmark(r.Context(), pathParam(r, "id"), id.Value, change)
	return respond(w, bookmark, err)
}

func (s *Server) deleteBookmark(w http.ResponseWriter, r *http.Request) error {
	p := newParams(r)
	id := p.integer("bookmark")
	if p.err != nil {
		return p.err
	}
	return respondNoContent(w, s.library.DeleteBookmark(r.Context(), pathParam(r, "id"), id.Value))
}
