package store

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Claim tells all processes that a replay is being decoded, until release is called
// or this process ends. taken is true if it was claimed already. A claim only saves
// work: two decodings of one replay do no harm, so errors are ignored.
func (s *Store) Claim(id string) (release func(), taken bool) {
	lock := flock.New(filepath.Join(s.dir, tempDir, id+".claim"))
	if locked, err := lock.TryLock(); !locked {
		return func() {}, err == nil
	}
	return func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path())
	}, false
}

// Undecoded returns the ids of a game's replays whose status is Decoding.
func (s *Store) Undecoded(ctx context.Context, game string) ([]string, error) {
	return collect(ctx, s.reader, single[string], `SELECT id FROM replays WHERE status = 'decoding' AND game = ?`, game)
}
