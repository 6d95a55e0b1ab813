package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"hindsight/decoder/timeline"
)

// Bookmark is a note on one moment of a replay.
type Bookmark struct {
	ID       int64         `json:"id"`
	T        timeline.Time `json:"t"`
	Note     string        `json:"note"`
	Drawings []Drawing     `json:"drawings"`
}

// Drawing is an arrow or a pen stroke on the map.
type Drawing struct {
	Tool   string      `json:"tool"`
	Colour string      `json:"colour"`
	Points [][]float64 `json:"points"`
}

// BookmarkChange holds the fields of a bookmark to set; nil leaves one as it is.
type BookmarkChange struct {
	T        *timeline.Time `json:"t"`
	Note     *string        `json:"note"`
	Drawings []Drawing      `json:"drawings"`
}

// Labels holds a replay's title and tags to set; nil leaves one as it is.
type Labels struct {
	Title *string  `json:"title"`
	Tags  []string `json:"tags"`
}

// annotate changes a replay's title, tags or bookmarks, and updates the search text.
func (s *Store) annotate(ctx context.Context, id string, change func(*sql.Tx) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := findReplay(ctx, tx, id); err != nil {
			return err
		}
		if err := change(tx); errors.Is(err, sql.ErrNoRows) {
			return timeline.Refuse(timeline.ErrNotFound, "This replay has no such bookmark. It may have been deleted.")
		} else if err != nil {
			return err
		}
		return indexNotes(ctx, tx, id)
	})
}

func indexNotes(ctx context.Context, tx *sql.Tx, id string) error {
	notes, err := collect(ctx, tx, single[string], `
		SELECT title || ' ' || file_name FROM replays WHERE id = ?1
		UNION ALL SELECT tag FROM tags WHERE replay = ?1
		UNION ALL SELECT note FROM bookmarks WHERE replay = ?1`, id)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE search SET notes_folded = ? WHERE n = (SELECT n FROM replays WHERE id = ?)`, fold(strings.Join(notes, " ")), id)
	return err
}

// Label sets a replay's title and tags.
func (s *Store) Label(ctx context.Context, id string, labels Labels) error {
	return s.annotate(ctx, id, func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			UPDATE replays SET title = coalesce(?, title) WHERE id = ?;
			DELETE FROM tags WHERE replay = ? AND ?`, labels.Title, id, id, labels.Tags != nil)
		for _, tag := range labels.Tags {
			if tag = strings.TrimSpace(tag); tag != "" && err == nil {
				_, err = tx.Exec(`INSERT OR IGNORE INTO tags VALUES (?, ?, ?)`, id, tag, fold(tag))
			}
		}
		return err
	})
}

const bookmarkColumns = `id, t, note, drawings`

func (b *Bookmark) columns() []any { return []any{&b.ID, &b.T, &b.Note, asJSON{&b.Drawings}} }

// Bookmarks returns a replay's bookmarks by time.
func (s *Store) Bookmarks(ctx context.Context, id string) ([]Bookmark, error) {
	if _, err := findReplay(ctx, s.reader, id); err != nil {
		return nil, err
	}
	return collect(ctx, s.reader, (*Bookmark).columns, `SELECT `+bookmarkColumns+` FROM bookmarks WHERE replay = ? ORDER BY t, id`, id)
}

// AddBookmark adds a bookmark, whose T must be set.
func (s *Store) AddBookmark(ctx context.Context, id string, c BookmarkChange) (b Bookmark, err error) {
	err = s.annotate(ctx, id, func(tx *sql.Tx) error {
		return tx.QueryRow(`
			INSERT INTO bookmarks (replay, t, note, drawings) VALUES (?, ?, coalesce(?, ''), coalesce(?, '[]')) RETURNING `+bookmarkColumns,
			id, c.T, c.Note, asJSON{c.Drawings}).Scan(b.columns()...)
	})
	return b, err
}

// ChangeBookmark changes one of a replay's bookmarks.
func (s *Store) ChangeBookmark(ctx context.Context, id string, bookmark int64, c BookmarkChange) (b Bookmark, err error) {
	err = s.annotate(ctx, id, func(tx *sql.Tx) error {
		return tx.QueryRow(`
			UPDATE bookmarks SET t = coalesce(?, t), note = coalesce(?, note), drawings = coalesce(?, drawings)
			WHERE replay = ? AND id = ? RETURNING `+bookmarkColumns,
			c.T, c.Note, asJSON{c.Drawings}, id, bookmark).Scan(b.columns()...)
	})
	return b, err
}

// DeleteBookmark removes one of a replay's bookmarks.
func (s *Store) DeleteBookmark(ctx context.Context, id string, bookmark int64) error {
	return s.annotate(ctx, id, func(tx *sql.Tx) error {
		return tx.QueryRow(`DELETE FROM bookmarks WHERE replay = ? AND id = ? RETURNING id`, id, bookmark).Scan(&bookmark)
	})
}
