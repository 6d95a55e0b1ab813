package store

import (
	"cmp"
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
	// Key is a name that the client chose, unique in the replay.
	Key string `json:"key,omitempty"`
}

// Drawing is an arrow or a pen stroke on the map.
type Drawing struct {
	Tool   string      `json:"tool"`
	Colour string      `json:"colour"`
	Points [][]float64 `json:"points"`
	// Key is a name that the client chose.
	Key string `json:"key,omitempty"`
}

// BookmarkChange holds the fields of a bookmark to set; nil leaves one as it is.
type BookmarkChange struct {
	T        *timeline.Time `json:"t"`
	Note     *string        `json:"note"`
	Drawings []Drawing      `json:"drawings"`
	// Key counts only for a new bookmark.
	Key string `json:"key"`
}

// Apply sets the fields in b. It never fails; the result makes it an edit for EditBookmark.
func (c BookmarkChange) Apply(b *Bookmark) error {
	b.T, b.Note = *cmp.Or(c.T, &b.T), *cmp.Or(c.Note, &b.Note)
	if c.Drawings != nil {
		b.Drawings = c.Drawings
	}
	return nil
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
	return s.LabelIf(ctx, id, labels, func(*Replay) error { return nil })
}

// LabelIf is Label, unless check refuses the replay as it stands in the same transaction.
func (s *Store) LabelIf(ctx context.Context, id string, labels Labels, check func(*Replay) error) error {
	return s.annotate(ctx, id, func(tx *sql.Tx) error {
		replay, err := findReplay(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := check(replay); err != nil {
			return err
		}
		_, err = tx.Exec(`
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

const bookmarkColumns = `id, t, note, drawings, key`

func (b *Bookmark) columns() []any {
	return []any{&b.ID, &b.T, &b.Note, asJSON{&b.Drawings}, optional(&b.Key)}
}

// Bookmarks returns a replay's bookmarks by time.
func (s *Store) Bookmarks(ctx context.Context, id string) ([]Bookmark, error) {
	if _, err := findReplay(ctx, s.reader, id); err != nil {
		return nil, err
	}
	return collect(ctx, s.reader, (*Bookmark).columns, `SELECT `+bookmarkColumns+` FROM bookmarks WHERE replay = ? ORDER BY t, id`, id)
}

// AddBookmark adds a bookmark, whose T must be set. If the replay has one with that Key, it returns that one unchanged.
func (s *Store) AddBookmark(ctx context.Context, id string, c BookmarkChange) (b Bookmark, err error) {
	err = s.annotate(ctx, id, func(tx *sql.Tx) error {
		return tx.QueryRow(`
			INSERT INTO bookmarks (replay, t, note, drawings, key) VALUES (?, ?, coalesce(?, ''), coalesce(?, '[]'), ?)
			ON CONFLICT (replay, key) DO UPDATE SET key = key RETURNING `+bookmarkColumns,
			id, c.T, c.Note, asJSON{c.Drawings}, optional(&c.Key)).Scan(b.columns()...)
	})
	return b, err
}

// EditBookmark reads a bookmark and stores its time, note and drawings as edit leaves them, in one transaction.
func (s *Store) EditBookmark(ctx context.Context, id string, bookmark int64, edit func(*Bookmark) error) (b Bookmark, err error) {
	err = s.annotate(ctx, id, func(tx *sql.Tx) error {
		err := tx.QueryRow(`SELECT `+bookmarkColumns+` FROM bookmarks WHERE replay = ? AND id = ?`, id, bookmark).Scan(b.columns()...)
		if err != nil {
			return err
		}
		if err := edit(&b); err != nil {
			return err
		}
		_, err = tx.Exec(`UPDATE bookmarks SET t = ?, note = ?, drawings = coalesce(?, '[]') WHERE id = ?`, b.T, b.Note, asJSON{b.Drawings}, bookmark)
		return err
	})
	return b, err
}

// DeleteBookmarkIf removes a bookmark, unless check refuses it as it stands in the same transaction.
func (s *Store) DeleteBookmarkIf(ctx context.Context, id string, bookmark int64, check func(Bookmark) error) error {
	return s.annotate(ctx, id, func(tx *sql.Tx) error {
		var b Bookmark
		err := tx.QueryRow(`DELETE FROM bookmarks WHERE replay = ? AND id = ? RETURNING `+bookmarkColumns, id, bookmark).Scan(b.columns()...)
		if err != nil {
			return err
		}
		return check(b) // an error rolls the deletion back
	})
}
