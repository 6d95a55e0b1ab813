package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hindsight/store/internal/disk"
)

// SQLite needs free space even to open a database or to delete from it. So a file
// holds some back, and is removed when the disk is full.
const (
	reserveFile = "hindsight.reserve"
	minReserve  = 2 << 20
)

// growReserve makes the reserve also cover what the database file will grow by when
// the write-ahead log is copied into it. Otherwise a full disk could leave a log that
// can neither be emptied nor take a deletion.
func (s *Store) growReserve(tx *sql.Tx) error {
	var pages int64
	if err := tx.QueryRow(`PRAGMA page_count`).Scan(&pages); err != nil {
		return err
	}
	file, err := os.Stat(filepath.Join(s.dir, databaseFile))
	if err != nil {
		return err
	}
	return disk.Grow(filepath.Join(s.dir, reserveFile), minReserve+max(0, pages*s.pageSize-file.Size()))
}

func releaseReserve(dir string) { _ = os.Remove(filepath.Join(dir, reserveFile)) }

// restoreReserve takes back the least reserve, or as much of it as is free.
func (s *Store) restoreReserve() { _ = disk.Grow(filepath.Join(s.dir, reserveFile), minReserve) }

// trimReserve gives back what was held for the log, once that is empty.
func (s *Store) trimReserve() {
	reserve := filepath.Join(s.dir, reserveFile)
	if log, err := os.Stat(filepath.Join(s.dir, databaseFile+"-wal")); err != nil || log.Size() == 0 {
		if info, err := os.Stat(reserve); err == nil && info.Size() > minReserve {
			_ = os.Truncate(reserve, minReserve)
		}
	}
	s.restoreReserve()
}

// emptyLog copies the write-ahead log into the database and gives its space back,
// unless a long read blocks that. Then a later checkpoint does it.
func (s *Store) emptyLog(ctx context.Context) {
	db := connect(filepath.Join(s.dir, databaseFile), "_busy_timeout=200&_synchronous=FULL", 1)
	defer db.Close()
	const checkpoint = `PRAGMA wal_checkpoint(TRUNCATE)`
	if _, err := db.ExecContext(ctx, checkpoint); errors.Is(classify(err), ErrDiskFull) {
		releaseReserve(s.dir)
		_, _ = db.ExecContext(ctx, checkpoint)
	}
}

// reclaim frees the space that the log and its part of the reserve take.
func (s *Store) reclaim(ctx context.Context) {
	s.emptyLog(ctx)
	s.trimReserve()
}

// writeOrRetry is write for work that can be repeated. On a full disk it tries once
// more, since the failed write has reclaimed the log's space.
func (s *Store) writeOrRetry(ctx context.Context, work func(*sql.Tx) error) error {
	err := s.write(ctx, work)
	if errors.Is(err, ErrDiskFull) {
		err = s.write(ctx, work)
	}
	return err
}

// writeToFree is write for work that frees space, and so may use the reserve. work
// scales with batch, which gets smaller until the transaction fits on the disk.
func (s *Store) writeToFree(ctx context.Context, work func(tx *sql.Tx, batch int) error) error {
	for batch := 256; ; batch /= 4 {
		err := s.transact(ctx, func(tx *sql.Tx) error { return work(tx, batch) })
		if !errors.Is(err, ErrDiskFull) || batch == 1 {
			return err
		}
		releaseReserve(s.dir)
		s.emptyLog(ctx)
	}
}

// vacuum moves pages from the end of the database into free ones, so that the file
// can shrink. Each moved page passes through the log, hence the batches.
func (s *Store) vacuum(ctx context.Context) error {
	for more := true; more; {
		err := s.writeToFree(ctx, func(tx *sql.Tx, batch int) error {
			// The pragma takes no parameter, and yields an empty row for each page.
			freed, err := collect(ctx, tx, func(*struct{}) []any { return nil }, fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, 2*batch))
			more = len(freed) == 2*batch
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
