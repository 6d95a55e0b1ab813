package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// idLength is how much of its SHA-256 names a replay. The same file has the
// same address in every library.
const idLength = 16

// Add keeps a file as a replay that is yet to be decoded, and returns its id.
// added is false when the library has these bytes already.
func (s *Store) Add(ctx context.Context, game, fileName string, file io.Reader) (id string, added bool, err error) {
	spooled, err := s.spool()
	if err != nil {
		return "", false, err
	}
	defer os.Remove(spooled.Name())
	hash := sha256.New()
	size, err := copyDurably(spooled, io.TeeReader(file, hash))
	if err != nil {
		return "", false, err
	}
	sum := hex.EncodeToString(hash.Sum(nil))
	id = sum[:idLength]
	defer s.markInFlux(sum)()

	// Files come and go only inside a write transaction, which keeps another
	// process from deleting this one between the rename and the commit.
	err = s.write(ctx, func(tx *sql.Tx) error {
		var known string
		switch err := tx.QueryRow(`SELECT sha256 FROM replays WHERE id = ?`, id).Scan(&known); {
		case err == nil && known == sum:
			return s.restoreOriginal(spooled.Name(), sum)
		case err != nil && !errors.Is(err, sql.ErrNoRows):
			return err
		}
		added = true
		if _, err := tx.Exec(`
			INSERT INTO replays (id, sha256, game, file_name, file_size, added_at) VALUES (?, ?, ?, ?, ?, ?);
			INSERT INTO search (n) VALUES (last_insert_rowid())`,
			id, sum, game, fileName, size, time.Now().UTC().Format(time.RFC3339)); err != nil {
			return err
		}
		return errors.Join(indexNotes(ctx, tx, id), renameDurably(spooled.Name(), s.originalPath(sum)))
	})
	if err != nil && added {
		err = errors.Join(err, s.dropOriginal(context.WithoutCancel(ctx), sum))
	}
	return id, added, err
}

// restoreOriginal puts back a replay's file if someone removed it by hand.
func (s *Store) restoreOriginal(spooled, sum string) error {
	if _, err := os.Stat(s.originalPath(sum)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return renameDurably(spooled, s.originalPath(sum))
}

// Original opens a replay's uploaded bytes.
func (s *Store) Original(replay *Replay) (*os.File, error) {
	// A file opened through a Root can be deleted while open, on Windows too.
	return os.OpenInRoot(filepath.Join(s.dir, originalsDir), replay.SHA256)
}

func (s *Store) originalPath(sum string) string { return filepath.Join(s.dir, originalsDir, sum) }

const inFlux = ".in-flux."

// markInFlux tells a sweep that the file may be left without a replay, should
// the process die before unmark. Without the mark the file would only stay.
func (s *Store) markInFlux(sum string) (unmark func()) {
	mark, err := os.CreateTemp(filepath.Join(s.dir, spoolDir), sum+inFlux)
	if err != nil {
		return func() {}
	}
	_ = mark.Close()
	return func() { _ = os.Remove(mark.Name()) }
}

// dropOriginal removes a file unless a replay has it.
func (s *Store) dropOriginal(ctx context.Context, sum string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var wanted bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM replays WHERE id = ?)`, sum[:idLength]).Scan(&wanted); err != nil || wanted {
			return err
		}
		return os.RemoveAll(s.originalPath(sum))
	})
}

// spool makes a scratch file on the library's own disk.
func (s *Store) spool() (*os.File, error) {
	file, err := os.CreateTemp(filepath.Join(s.dir, spoolDir), "")
	return file, nameFullDisk(err)
}

// copyDurably fills and closes a file.
func copyDurably(to *os.File, from io.Reader) (int64, error) {
	size, err := io.Copy(to, from)
	if err == nil {
		err = to.Sync()
	}
	return size, nameFullDisk(errors.Join(err, to.Close()))
}

func renameDurably(from, to string) error {
	// Windows cannot sync a folder.
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
