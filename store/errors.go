package store

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"

	"github.com/mattn/go-sqlite3"

	"hindsight/decoder/timeline"
)

var (
	// ErrDiskFull means that a write failed for lack of space, and changed nothing.
	ErrDiskFull = errors.New("the disk of the data folder is full: free some space or delete replays, then try again")
	// ErrNoDecoding means that a replay has no decoding to read just now.
	ErrNoDecoding = errors.New("no decoding")
)

var errDecodingReplaced = timeline.Refuse(ErrNoDecoding, "The replay was deleted or decoded again while it was being read. Ask again.")

// wrapDiskFull wraps err in ErrDiskFull if its cause is a full disk.
func wrapDiskFull(err error) error {
	const windowsDiskFull = syscall.Errno(112)
	var database sqlite3.Error
	full := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) ||
		runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull) ||
		errors.As(err, &database) && (database.Code == sqlite3.ErrFull || database.SystemErrno == syscall.ENOSPC)
	if full && !errors.Is(err, ErrDiskFull) {
		return fmt.Errorf("%w (%w)", ErrDiskFull, err)
	}
	return err
}

func noSuchReplay(id string) error {
	return timeline.Refuse(timeline.ErrNotFound, "There is no replay %q. It may have been deleted.", id)
}
