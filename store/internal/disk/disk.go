// Package disk holds the file operations that differ between systems.
package disk

import (
	"os"
	"time"
)

// Rename replaces to with from. The new name is on disk when it returns.
func Rename(from, to string) error {
	return retry(func() error { return rename(from, to) }, heldByAnother)
}

// Remove removes a file, if it exists.
func Remove(path string) error {
	return retry(func() error { return os.RemoveAll(path) }, heldByAnother)
}

// retry repeats an operation for some five seconds while its error is temporary.
// On Windows, virus scanners and indexers hold a new file open for a moment.
func retry(operation func() error, temporary func(error) bool) error {
	for pause := 5 * time.Millisecond; ; pause *= 2 {
		if err := operation(); err == nil || !temporary(err) || pause > 3*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

// Grow makes a file take up size bytes of the disk. If they are not free, it takes
// what is, and returns the error. It never shortens the file.
func Grow(path string, size int64) error {
	if info, err := os.Stat(path); err == nil && info.Size() >= size {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if allocate(file, size) == nil {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	zeros := make([]byte, 64<<10)
	for left := size - info.Size(); left > 0 && err == nil; left -= int64(len(zeros)) {
		_, err = file.Write(zeros[:min(left, int64(len(zeros)))])
	}
	return err
}
