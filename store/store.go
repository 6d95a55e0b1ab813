// Package store keeps the library in one data folder: a SQLite database, and
// the uploaded files beside it. All SQL is here. Several processes may use one
// folder at once.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"hindsight/migrations"
)

const (
	databaseFile = "hindsight.db"
	originalsDir = "originals"
	tempDir      = "hindsight.spool" // emptied at start, so the name must not match a user's folder
)

// Store is an open data folder. It is safe for concurrent use.
type Store struct {
	dir    string
	writer *sql.DB // one connection, so writers queue here and not in SQLite
	reader *sql.DB
	inUse  *flock.Flock
}

// Exists tells whether dir holds a library.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// Open opens or creates the library in dir, and brings its schema up to date.
// If no other process is using it, leftovers of interrupted work are removed.
func Open(ctx context.Context, dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(dir, originalsDir), 0o700); err != nil {
		return nil, err
	}
	opening := flock.New(filepath.Join(dir, "open.lock"))
	if err := opening.Lock(); err != nil {
		return nil, err
	}
	defer opening.Close()

	database := filepath.Join(dir, databaseFile)
	s := &Store{
		dir:    dir,
		writer: connect(database, "_txlock=immediate&_synchronous=FULL&_foreign_keys=on", 1),
		reader: connect(database, "_query_only=on", max(4, 2*runtime.GOMAXPROCS(0))),
		inUse:  flock.New(filepath.Join(dir, "use.lock")),
	}
	if err := s.lockForUse(ctx, database); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// lockForUse marks the folder as in use. If no other process uses it, it first
// migrates the database and cleans up.
func (s *Store) lockForUse(ctx context.Context, database string) error {
	onlyUser, err := s.inUse.TryLock()
	if err != nil {
		return err
	}
	if err := migrate(ctx, database, onlyUser); err != nil {
		return fmt.Errorf("open %s: %w", database, err)
	}
	if onlyUser {
		if err := errors.Join(s.cleanUp(ctx), s.inUse.Unlock()); err != nil {
			return fmt.Errorf("clean up %s: %w", s.dir, err)
		}
	}
	return errors.Join(s.inUse.RLock(), os.MkdirAll(filepath.Join(s.dir, tempDir), 0o700))
}

// Close releases the folder.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.Close(), s.inUse.Close())
}

// Ping tells whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var one int
	return s.reader.QueryRowContext(ctx, `SELECT 1 FROM sqlite_schema LIMIT 1`).Scan(&one)
}

func connect(path, options string, connections int) *sql.DB {
	// The path is escaped because a folder's name may hold "?", "#" or "%".
	// Of a repeated option the first counts.
	address := "file:" + url.PathEscape(filepath.ToSlash(path)) + "?" + options + "&_busy_timeout=60000&_stmt_cache_size=64"
	db, _ := sql.Open("sqlite3", address) // fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func migrate(ctx context.Context, path string, onlyUser bool) error {
	db := connect(path, "_synchronous=FULL", 1)
	defer db.Close()
	var pages int
	if err := db.QueryRowContext(ctx, `PRAGMA page_count`).Scan(&pages); err != nil {
		return err
	}
	if pages == 0 {
		// Most bytes are blobs, which large pages write faster; and a deleted
		// replay gives its space back. Neither can be set later.
		if _, err := db.ExecContext(ctx, `PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL`); err != nil {
			return err
		}
	}
	schema, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	found, known, err := schema.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("it was written by a newer Hindsight (schema %d; this one knows %d) and was left untouched: upgrade, or choose another --data folder", found, known)
	}
	if found < known && !onlyUser {
		return errors.New("an older Hindsight is using it: stop that one first, so that the database can be upgraded")
	}
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	_, err = schema.Up(ctx)
	return err
}
