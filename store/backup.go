package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"hindsight/decoder/timeline"
)

// Backup copies the library, as it is at one moment, to a new folder that can
// be opened as a data folder. Others may go on writing meanwhile.
func (s *Store) Backup(ctx context.Context, destination string) error {
	destination, err := filepath.Abs(destination)
	if err != nil {
		return err
	}
	if files, _ := os.ReadDir(destination); len(files) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", destination)
	}
	if err := os.MkdirAll(filepath.Join(destination, originalsDir), 0o700); err != nil {
		return err
	}
	// The database is renamed last, so an interrupted backup does not look complete.
	unfinished := filepath.Join(destination, databaseFile+".unfinished")
	source := connect(filepath.Join(s.dir, databaseFile), "", 1)
	defer source.Close()
	if _, err := source.ExecContext(ctx, `VACUUM INTO ?`, unfinished); err != nil {
		return err
	}
	if err := s.copyOriginals(ctx, unfinished, filepath.Join(destination, originalsDir)); err != nil {
		return err
	}
	return renameDurably(unfinished, filepath.Join(destination, databaseFile))
}

// copyOriginals copies the files that the copied database lists.
func (s *Store) copyOriginals(ctx context.Context, database, folder string) error {
	copied := connect(database, "_foreign_keys=on&_synchronous=FULL", 1)
	defer copied.Close()
	sums, err := collect(ctx, copied, single[string], `SELECT sha256 FROM replays`)
	if err != nil {
		return err
	}
	for _, sum := range sums {
		err := errors.Join(ctx.Err(), s.copyOriginal(sum, folder))
		if errors.Is(err, fs.ErrNotExist) {
			if _, lookup := findReplay(ctx, s.reader, sum[:idLength]); errors.Is(lookup, timeline.ErrNotFound) {
				// It was deleted meanwhile, so the copy loses it too.
				_, err = copied.ExecContext(ctx, `DELETE FROM replays WHERE id = ?`, sum[:idLength])
			} else {
				slog.Warn("a replay's original file is missing, so the copy lacks it too", "replay", sum[:idLength])
				err = lookup
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) copyOriginal(sum, folder string) error {
	from, err := s.Original(&Replay{SHA256: sum})
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(folder, sum))
	if err != nil {
		return err
	}
	_, err = copyDurably(to, from)
	return err
}
