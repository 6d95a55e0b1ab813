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

// idLength is how many hex digits of its SHA-256 are a replay's id. So the same
// file has the same id in every library.
const idLength = 16

// Add keeps a file as a replay that is yet to be decoded, and returns its id.
// added is false when the library has these bytes already.
func (s *Store) Add(ctx context.Context, game, fileName string, file io.Reader) (id string, added bool, err error) {
	temp, err := s.createTemp()
	if err != nil {
		return "", false, err
	}
	defer os.Remove(temp.Name())
	hash := sha256.New()
	size, err := copyDurably(temp, io.TeeReader(file, hash))
	if err != nil {
		return "", false, err
	}
	sum := hex.EncodeToString(hash.Sum(nil))
	id = sum[:idLength]
	defer s.markPending(sum)()

	// Files are added and removed only inside a write transaction, which keeps another
	// process from deleting this one between the rename and the commit.
	err = s.write(ctx, func(tx *sql.Tx) error {
		var known string
		switch err := tx.QueryRow(`SELECT sha256 FROM replays WHERE id = ?`, id).Scan(&known); {
		case err == nil && known == sum:
			return s.restoreOriginal(temp.Name(), sum)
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
		return errors.Join(indexNotes(ctx, tx, id), renameDurably(temp.Name(), s.originalPath(sum)))
	})
	if err != nil && added {
		err = errors.Join(err, s.removeUnusedOriginal(context.WithoutCancel(ctx), sum))
	}
	return id, added, err
}

// restoreOriginal puts back a replay's file if someone removed it by hand.
func (s *Store) restoreOriginal(temp, sum string) error {
	if _, err := os.Stat(s.originalPath(sum)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return renameDurably(temp, s.originalPath(sum))
}

// Original opens a replay's uploaded bytes.
func (s *Store) Original(replay *Replay) (*os.File, error) {
	// A file opened through a Root can be deleted while open, on Windows too.
	return os.OpenInRoot(filepath.Join(s.dir, originalsDir), replay.SHA256)
}

func (s *Store) originalPath(sum string) string { return filepath.Join(s.dir, originalsDir, sum) }

const pendingMarker = ".in-flux."

// markPending creates a marker file while an original is added or deleted. If the
// process dies before unmark, cleanUp removes the original unless a replay uses it.
// Errors are ignored: without the marker, the worst case is an unused file.
func (s *Store) markPending(sum string) (unmark func()) {
	mark, err := os.CreateTemp(filepath.Join(s.dir, tempDir), sum+pendingMarker)
	if err != nil {
		return func() {}
	}
	_ = mark.Close()
	return func() { _ = os.Remove(mark.Name()) }
}

// removeUnusedOriginal removes an original file unless a replay uses it.
func (s *Store) removeUnusedOriginal(ctx context.Context, sum string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var used bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM replays WHERE id = ?)`, sum[:idLength]).Scan(&used); err != nil || used {
			return err
		}
		return os.RemoveAll(s.originalPath(sum))
	})
}

// createTemp makes a temporary file on the library's own disk.
func (s *Store) createTemp() (*os.File, error) {
	file, err := os.CreateTemp(filepath.Join(s.dir, tempDir), "")
	return file, wrapDiskFull(err)
}

// copyDurably writes, syncs and closes a file.
func copyDurably(to *os.File, from io.Reader) (int64, error) {
	size, err := io.Copy(to, from)
	if err == nil {
		err = to.Sync()
	}
	return size, wrapDiskFull(errors.Join(err, to.Close()))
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
