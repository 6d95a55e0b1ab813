package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"regexp"
)

// Delete removes a replay with its file and notes, and frees their space.
func (s *Store) Delete(ctx context.Context, id string) error {
	replay, err := findReplay(ctx, s.reader, id)
	if err != nil {
		return err
	}
	forget := func(tx *sql.Tx) error {
		return tx.QueryRow(`DELETE FROM replays WHERE id = ? RETURNING decoding`, id).Scan(optional(&replay.decoding))
	}
	if err = s.write(ctx, forget); errors.Is(err, ErrDiskFull) {
		// Deleting is the way out of a full disk, and itself needs a little room.
		err = errors.Join(os.RemoveAll(s.originalPath(replay.SHA256)), s.write(ctx, forget))
	}
	if errors.Is(err, sql.ErrNoRows) {
		return noSuchReplay(id)
	} else if err != nil {
		return err
	}
	// The replay is gone for every reader; a sweep would finish the rest.
	ctx = context.WithoutCancel(ctx)
	err = errors.Join(s.dropOriginal(ctx, replay.SHA256), s.discard(ctx, replay.decoding))
	_, shrinking := s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	if err = nameFullDisk(errors.Join(err, shrinking)); errors.Is(err, ErrDiskFull) {
		return nil
	}
	return err
}

// discardSteps each remove one batch of a decoding's rows. Batches are small,
// so that a gigabyte's removal holds up no other writer.
var discardSteps = []string{
	`DELETE FROM packet_chunks WHERE rowid IN (SELECT rowid FROM packet_chunks WHERE decoding = ?1 LIMIT 256)`,
	`DELETE FROM frame_chunks WHERE rowid IN (SELECT rowid FROM frame_chunks WHERE decoding = ?1 LIMIT 64)`,
	`DELETE FROM attachments WHERE rowid IN (SELECT rowid FROM attachments WHERE decoding = ?1 LIMIT 16)`,
	`DELETE FROM events WHERE decoding = ?1 AND (t, n) IN (SELECT t, n FROM events WHERE decoding = ?1 LIMIT 10000)`,
	`DELETE FROM commands WHERE decoding = ?1 AND (t, n) IN (SELECT t, n FROM commands WHERE decoding = ?1 LIMIT 10000)`,
	`DELETE FROM players WHERE decoding = ?1`,
}

// discard removes a decoding that no replay points at. 0 is none.
func (s *Store) discard(ctx context.Context, decoding int64) error {
	for more := decoding != 0; more; {
		more = false
		err := s.write(ctx, func(tx *sql.Tx) error {
			for _, step := range discardSteps {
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

var originalName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// sweep removes what a process left half done. Nobody else may be at work.
func (s *Store) sweep(ctx context.Context) error {
	if err := os.RemoveAll(filepath.Join(s.dir, spoolDir)); err != nil {
		return err
	}
	abandoned, err := collect(ctx, s.reader, single[int64], `SELECT decoding FROM decodings EXCEPT SELECT decoding FROM replays`)
	if err != nil {
		return err
	}
	for _, decoding := range abandoned {
		// A full disk must not keep the library from opening.
		if err := s.discard(ctx, decoding); err != nil && !errors.Is(err, ErrDiskFull) {
			return err
		}
	}
	return s.sweepOriginals(ctx)
}

func (s *Store) sweepOriginals(ctx context.Context) error {
	var everAdded bool
	err := s.reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'replays')`).Scan(&everAdded)
	if err != nil {
		return err
	}
	files, err := os.ReadDir(filepath.Join(s.dir, originalsDir))
	if err != nil {
		return err
	}
	if !everAdded && len(files) > 1 {
		// The database was lost or replaced, and these files are all that is left.
		return errors.New(`its database is empty but "originals" is not: move that folder elsewhere, then import it`)
	}
	sums, err := collect(ctx, s.reader, single[string], `SELECT sha256 FROM replays`)
	if err != nil {
		return err
	}
	wanted := make(map[string]bool, len(sums))
	for _, sum := range sums {
		wanted[sum] = true
	}
	for _, file := range files {
		if !wanted[file.Name()] && originalName.MatchString(file.Name()) {
			err = errors.Join(err, os.Remove(s.originalPath(file.Name())))
		}
	}
	return err
}
