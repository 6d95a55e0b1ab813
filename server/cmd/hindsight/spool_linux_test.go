package main

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// onSmallDisk runs the test again in a mount namespace of its own. There it
// returns a folder on a disk of that size; in the first run it returns "".
func onSmallDisk(t *testing.T, size string) string {
	if dir := os.Getenv("SMALL_DISK"); dir != "" {
		must(0, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size="+size))
		return dir
	}
	if err := exec.Command("unshare", "-rm", "true").Run(); err != nil && os.Getenv("HINDSIGHT_TEST_ALL") == "" {
		t.Skipf("a small disk needs unshare -rm: %v", err)
	}
	again := exec.Command("unshare", "-rm", must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "SMALL_DISK="+t.TempDir())
	contains(t, runToExit(t, 0, again), "--- PASS: "+t.Name())
	return ""
}

func TestPausedExportsGiveWayToTheLibrary(t *testing.T) {
	t.Parallel()
	disk := onSmallDisk(t, "120m")
	if disk == "" {
		return
	}
	free := func() int {
		var stat syscall.Statfs_t
		must(0, syscall.Statfs(disk, &stat))
		return int(stat.Bavail) * int(stat.Bsize)
	}
	s := serve(t, filepath.Join(disk, "data"), "--timeout", "10m")
	path := pathOf(s.upload(bytes.NewReader(empiresDemo()))) + "/export/replay.sqlite"
	pauseExports := func() (last paused) {
		export := s.begin(t, path)
		for ; export.StatusCode == http.StatusOK; export = s.begin(t, path) {
			last = export
		}
		expectBusy(t, export, "too little room")
		return last
	}

	// Another program takes room.
	pauseExports()
	before := s.metric("hindsight_spool_bytes")
	other := writeFile(disk, "other", make([]byte, free()-1<<20))
	waitUntil(t, "exports give way", func() bool { return s.metric("hindsight_spool_bytes") < before && free() > 20<<20 })
	must(0, os.Remove(other))

	// An upload needs more than is free.
	last := pauseExports()
	file := append(bytes.Clone(shortBattle(0)), make([]byte, free()+5<<20)...)
	if status, body := s.send("POST", "/replays", bytes.NewReader(file)); status/100 != 2 {
		t.Fatalf("the upload got %d %s", status, body)
	}
	if _, err := io.Copy(io.Discard, last.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("an export that gave way ended with %v, and must not pass for a whole file", err)
	}
}
