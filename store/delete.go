package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Delete removes a replay with its file and notes, and frees their space.
func (s *Store) Delete(ctx context.Context, id string) error {
	replay, err := findReplay(ctx, s.reader, id)
	if err != nil {
		return err
	}
	defer s.markPending(replay.SHA256)()
	deleteRow := func(tx *sql.Tx) error {
		return tx.QueryRow(`DELETE FROM replays WHERE id = ? RETURNING decoding`, id).Scan(optional(&replay.decoding))
	}
	if err = s.write(ctx, deleteRow); errors.Is(err, ErrDiskFull) {
		// Deleting the row needs a little space, so on a full disk the file goes first.
		err = errors.Join(os.RemoveAll(s.originalPath(replay.SHA256)), s.write(ctx, deleteRow))
	}
	if errors.Is(err, sql.ErrNoRows) {
		return noSuchReplay(id)
	} else if err != nil {
		return err
	}
	// No reader sees the replay now. If the rest fails, cleanUp finishes it.
	ctx = context.WithoutCancel(ctx)
	err = errors.Join(s.removeUnusedOriginal(ctx, replay.SHA256), s.deleteDecoding(ctx, replay.decoding))
	s.shrink(ctx)
	if errors.Is(err, ErrDiskFull) {
		return nil
	}
	return err
}

// shrink gives freed pages back to the disk now, unless a long read blocks
// it. Otherwise a later checkpoint does.
func (s *Store) shrink(ctx context.Context) {
	db := connect(filepath.Join(s.dir, databaseFile), "_busy_timeout=200&_synchronous=FULL", 1)
	defer db.Close()
	_, _ = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}

// deleteDecodingSteps each remove one batch of a decoding's rows. Batches are small,
// so that removing a gigabyte does not block other writers.
var deleteDecodingSteps = []string{
	`DELETE FROM packet_chunks WHERE rowid IN (SELECT rowid FROM packet_chunks WHERE decoding = ?1 LIMIT 256)`,
	`DELETE FROM frame_chunks WHERE rowid IN (SELECT rowid FROM frame_chunks WHERE decoding = ?1 LIMIT 64)`,
	`DELETE FROM attachments WHERE rowid IN (SELECT rowid FROM attachments WHERE decoding = ?1 LIMIT 16)`,
	`DELETE FROM events WHERE decoding = ?1 AND (t, n) IN (SELECT t, n FROM events WHERE decoding = ?1 LIMIT 10000)`,
	`DELETE FROM commands WHERE decoding = ?1 AND (t, n) IN (SELECT t, n FROM commands WHERE decoding = ?1 LIMIT 10000)`,
	`DELETE FROM players WHERE decoding = ?1`,
}

// deleteDecoding removes a decoding that no replay points at. 0 is none.
func (s *Store) deleteDecoding(ctx context.Context, decoding int64) error {
	for more := decoding != 0; more; {
		more = false
		err := s.write(ctx, func(tx *sql.Tx) error {
			for _, step := range deleteDecodingSteps {
				result, err := tx.Exec(step, decoding)
				if err != nil {
					return err
				}
				more = more || changedRows(result)
			}
			_, err := tx.Exec(`DELETE FROM decodings WHERE decoding = ? AND NOT ?`, decoding, more)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func changedRows(result sql.Result) bool {
	count, _ := result.RowsAffected() // SQLite always knows
	return count > 0
}

// cleanUp removes what an interrupted process left behind. No other process may be
// using the library. An original with no replay and no marker is kept: it may be
// the only copy after the database was lost or replaced.
func (s *Store) cleanUp(ctx context.Context) error {
	folder := filepath.Join(s.dir, tempDir)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if sum, _, marked := strings.Cut(entry.Name(), pendingMarker); marked && len(sum) > idLength {
			if err := s.removeUnusedOriginal(ctx, sum); err != nil {
				return err
			}
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	abandoned, err := collect(ctx, s.reader, single[int64], `SELECT decoding FROM decodings EXCEPT SELECT decoding FROM replays`)
	if err != nil {
		return err
	}
	for _, decoding := range abandoned {
		// A full disk must not keep the library from opening.
		if err := s.deleteDecoding(ctx, decoding); err != nil && !errors.Is(err, ErrDiskFull) {
			return err
		}
	}
	return nil
}
