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
	defer s.markInFlux(replay.SHA256)()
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
	s.shrink(ctx)
	if errors.Is(err, ErrDiskFull) {
		return nil
	}
	return err
}

// shrink gives freed pages back to the disk now, if nobody's long read is in
// the way. Otherwise a later checkpoint does.
func (s *Store) shrink(ctx context.Context) {
	impatient := connect(filepath.Join(s.dir, databaseFile), "_busy_timeout=200&_synchronous=FULL", 1)
	defer impatient.Close()
	_, _ = impatient.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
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

// sweep removes what a process left half done. Nobody else may be at work.
// A file in originals that no replay has and no mark names is left alone: it
// may be all that remains after the database was lost or replaced.
func (s *Store) sweep(ctx context.Context) error {
	spool := filepath.Join(s.dir, spoolDir)
	scraps, _ := os.ReadDir(spool)
	for _, scrap := range scraps {
		if sum, _, marked := strings.Cut(scrap.Name(), inFlux); marked && len(sum) > idLength {
			if err := s.dropOriginal(ctx, sum); err != nil {
				return err
			}
		}
	}
	if err := os.RemoveAll(spool); err != nil {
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
	return nil
}
