package server

import (
	"cmp"
	"encoding/json"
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
	unchanged := func(replay *store.Replay) error {
		return replayETag(s.toReplayJSON(replay)).check(r, labels.Title != nil, labels.Tags != nil)
	}
	if err := s.library.LabelIf(r.Context(), pathParam(r, "id"), labels, unchanged); err != nil {
		return err
	}
	return s.readReplay(w, r)
}

const maxDrawings = 200

var (
	colourForm = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	keyForm    = regexp.MustCompile(`^[\w-]{0,64}$`)
)

func checkKey(key string) error {
	if !keyForm.MatchString(key) {
		return timeline.Refuse(timeline.ErrInvalid, "A key has up to 64 characters: A to Z in either case, digits, _ and -.")
	}
	return nil
}

func checkDrawing(d store.Drawing) error {
	notAPair := func(point []float64) bool { return len(point) != 2 }
	if d.Tool != "arrow" && d.Tool != "pen" || !colourForm.MatchString(d.Colour) || len(d.Points) < 2 || slices.ContainsFunc(d.Points, notAPair) {
		return timeline.Refuse(timeline.ErrInvalid, `A drawing has a tool ("arrow" or "pen"), a colour such as "#ffcc00", and two or more points of [x, y].`)
	}
	return cmp.Or(checkLimit("points in a drawing", len(d.Points), 2000), checkKey(d.Key))
}

func (s *Server) readBookmarkChange(r *http.Request) (change store.BookmarkChange, err error) {
	err = readJSON(r, &change)
	err = cmp.Or(err, checkLimit("characters in the note", characters(change.Note), 4000), checkLimit("drawings", len(change.Drawings), maxDrawings), checkKey(change.Key))
	if t := change.T; t != nil && (*t < 0 && *t < s.earliestMoment(r) || *t > math.MaxInt32) {
		return change, timeline.Refuse(timeline.ErrInvalid, "t must be a time on the recording's clock, in seconds.")
	}
	for _, d := range change.Drawings {
		err = cmp.Or(err, checkDrawing(d))
	}
	return change, err
}

// earliestMoment is 0, except for a late joiner, whose clock goes back to the countdown when the battle is merged.
func (s *Server) earliestMoment(r *http.Request) timeline.Time {
	const longestCountdown = 300 * timeline.Second
	if replay, err := s.library.Replay(r.Context(), pathParam(r, "id")); err == nil && replay.BattleStart != nil && *replay.BattleStart < 0 {
		return *replay.BattleStart - longestCountdown
	}
	return 0
}

// bookmarkJSON carries its ETag, because a list has no header for each item.
type bookmarkJSON struct {
	store.Bookmark
	ETag string `json:"etag"`
}

func toBookmarkJSON(b store.Bookmark) bookmarkJSON { return bookmarkJSON{b, bookmarkETag(b).String()} }

func respondWithBookmark(w http.ResponseWriter, status int, b store.Bookmark, err error) error {
	if err != nil {
		return err
	}
	answer := toBookmarkJSON(b)
	w.Header().Set("ETag", answer.ETag)
	return writeJSON(w, status, answer)
}

// listBookmarks answers 304 while nothing has changed, because every open viewer polls it.
func (s *Server) listBookmarks(w http.ResponseWriter, r *http.Request) error {
	bookmarks, err := s.library.Bookmarks(r.Context(), pathParam(r, "id"))
	if err != nil {
		return err
	}
	var items []bookmarkJSON
	for _, b := range bookmarks {
		items = append(items, toBookmarkJSON(b))
	}
	body, err := json.Marshal(newList(items, ""))
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		serveWithETag(w, r, "", append(body, '\n'))
	}
	return err
}

func (s *Server) addBookmark(w http.ResponseWriter, r *http.Request) error {
	change, err := s.readBookmarkChange(r)
	if err != nil {
		return err
	}
	if change.T == nil {
		return timeline.Refuse(timeline.ErrInvalid, "A bookmark needs t, in seconds.")
	}
	bookmark, err := s.library.AddBookmark(r.Context(), pathParam(r, "id"), change)
	return respondWithBookmark(w, http.StatusCreated, bookmark, err)
}

// editBookmark edits the bookmark that the path names.
func (s *Server) editBookmark(r *http.Request, edit func(*store.Bookmark) error) (store.Bookmark, error) {
	p := newParams(r)
	id := p.integer("bookmark")
	if p.err != nil {
		return store.Bookmark{}, p.err
	}
	return s.library.EditBookmark(r.Context(), pathParam(r, "id"), id.Value, edit)
}

func (s *Server) changeBookmark(w http.ResponseWriter, r *http.Request) error {
	change, err := s.readBookmarkChange(r)
	if err != nil {
		return err
	}
	bookmark, err := s.editBookmark(r, func(b *store.Bookmark) error {
		if err := bookmarkETag(*b).check(r, change.T != nil, change.Note != nil, change.Drawings != nil); err != nil {
			return err
		}
		return change.Apply(b)
	})
	return respondWithBookmark(w, http.StatusOK, bookmark, err)
}

func (s *Server) deleteBookmark(w http.ResponseWriter, r *http.Request) error {
	p := newParams(r)
	id := p.integer("bookmark")
	if p.err != nil {
		return p.err
	}
	unchanged := func(b store.Bookmark) error { return bookmarkETag(b).check(r, true, true, true) }
	return respondNoContent(w, s.library.DeleteBookmarkIf(r.Context(), pathParam(r, "id"), id.Value, unchanged))
}

func hasKey(key string) func(store.Drawing) bool {
	return func(d store.Drawing) bool { return key != "" && d.Key == key }
}

func (s *Server) addDrawing(w http.ResponseWriter, r *http.Request) error {
	var drawing store.Drawing
	err := readJSON(r, &drawing)
	if err := cmp.Or(err, checkDrawing(drawing)); err != nil {
		return err
	}
	bookmark, err := s.editBookmark(r, func(b *store.Bookmark) error {
		if !slices.ContainsFunc(b.Drawings, hasKey(drawing.Key)) {
			b.Drawings = append(b.Drawings, drawing)
		}
		return checkLimit("drawings", len(b.Drawings), maxDrawings)
	})
	return respondWithBookmark(w, http.StatusCreated, bookmark, err)
}

func (s *Server) deleteDrawing(w http.ResponseWriter, r *http.Request) error {
	bookmark, err := s.editBookmark(r, func(b *store.Bookmark) error {
		b.Drawings = slices.DeleteFunc(b.Drawings, hasKey(pathParam(r, "key")))
		return nil
	})
	return respondWithBookmark(w, http.StatusOK, bookmark, err)
}
