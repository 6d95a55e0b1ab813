package store

import (
	"context"
	"io"

	"hindsight/decoder/timeline"
)

// Hindsight itself calls none of these. They stay for programs written against a release.

// Clamp returns the time in the recording that is nearest to t.
func (r *Recording) Clamp(t timeline.Time) timeline.Time { return max(r.Start, min(r.End, t)) }

// ChangeBookmark changes one of a replay's bookmarks.
func (s *Store) ChangeBookmark(ctx context.Context, id string, bookmark int64, c BookmarkChange) (b Bookmark, err error) {
	return s.EditBookmark(ctx, id, bookmark, c.Apply)
}

// DeleteBookmark removes one of a replay's bookmarks.
func (s *Store) DeleteBookmark(ctx context.Context, id string, bookmark int64) error {
	return s.DeleteBookmarkIf(ctx, id, bookmark, func(Bookmark) error { return nil })
}

// MapPicture is Picture without the bounds.
func (s *Store) MapPicture(ctx context.Context, mapKey string) ([]byte, error) {
	found, err := s.Picture(ctx, mapKey)
	return found.Data, err
}

// SetMapPicture is SetPicture without the bounds.
func (s *Store) SetMapPicture(ctx context.Context, mapKey string, data []byte) error {
	return s.SetPicture(ctx, mapKey, Picture{Data: data})
}

// WriteStandalone is WriteStandaloneWithin with no budget.
func (r *Recording) WriteStandalone(ctx context.Context, w io.Writer, explain timeline.Explainer) error {
	return r.WriteStandaloneWithin(ctx, w, explain, func(string, int64) error { return nil })
}

// Facets is FacetsWithin for the whole library.
func (s *Store) Facets(ctx context.Context) (map[string][]Facet, error) {
	return s.FacetsWithin(ctx, Filter{})
}
