//go:build !windows

package disk

import (
	"errors"
	"os"
	"path/filepath"
)

func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func heldByAnother(error) bool { return false }
