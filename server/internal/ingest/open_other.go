//go:build !windows

package ingest

import "os"

func openShared(path string) (*os.File, error) { return os.Open(path) }
