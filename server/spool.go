package server

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/busy"
)

const (
	// Exports leave this much of the disk free, or a quarter of a small one.
	maxDiskMargin = 512 << 20
	// diskInterval is too short for any writer to fill that margin.
	diskInterval = 20 * time.Millisecond
)

var errDiskNeeded = timeline.Refuse(busy.Err, "The server's disk has too little room for this export. Try again later, or export .jsonl or .csv, which need none.")

// spool keeps the files of SQLite exports within their budget. They share a disk with
// the library, so they are removed as soon as that needs the room.
type spool struct {
	dir    string
	budget int64

	mu    sync.Mutex
	files []*spoolFile // oldest first
}

type spoolFile struct {
	path string
	size int64
	stop context.CancelCauseFunc
}

// write runs an export that reports its file's growth to grown. expected is counted from the start.
func (s *spool) write(ctx context.Context, expected int64, export func(ctx context.Context, grown func(path string, size int64) error) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	file := &spoolFile{stop: stop}
	s.mu.Lock()
	s.files = append(s.files, file)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.files = slices.DeleteFunc(s.files, func(f *spoolFile) bool { return f == file })
	}()
	if err := s.grow(file, "", expected); err != nil {
		return err
	}
	if s.spareRoom() < expected {
		return errDiskNeeded
	}
	go s.watchDisk(ctx)
	err := export(ctx, func(path string, size int64) error { return s.grow(file, path, size) })
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (s *spool) grow(file *spoolFile, path string, size int64) error {
	budget := humanize.IBytes(uint64(s.budget))
	if size > s.budget {
		return timeline.Refuse(timeline.ErrTooLarge, "This export needs more than the %s of disk that exports may use (--max-spool). Export .jsonl or .csv, which need none.", budget)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file.path = path
	if size > file.size && s.total()-file.size+size > s.budget {
		return timeline.Refuse(busy.Err, "Other exports are using the %s of disk that they may (--max-spool). Try again in a moment.", budget)
	}
	file.size = max(file.size, size)
	return nil
}

func (s *spool) total() (size int64) {
	for _, file := range s.files {
		size += file.size
	}
	return size
}

func (s *spool) inUse() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.total()
}

// spareRoom is the free disk beyond the margin. A disk that tells no size is taken to have room.
func (s *spool) spareRoom() int64 {
	free, size, err := diskSpace(s.dir)
	if err != nil || size == 0 {
		return s.budget
	}
	return free - min(maxDiskMargin, size/4)
}

// watchDisk makes room for decoding, for the watched folder and for other processes.
func (s *spool) watchDisk(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(diskInterval) {
		s.makeRoom()
	}
}

// makeRoom breaks off exports, the newest first, until the margin is free.
func (s *spool) makeRoom() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for last := len(s.files) - 1; last >= 0 && s.spareRoom() < 0; last-- {
		file := s.files[last]
		slog.Warn("the disk is nearly full, so an export is broken off")
		file.stop(errDiskNeeded)
		// Its handler may be blocked on the client, with the file open. Only this frees the room now.
		_ = os.Truncate(file.path, 0)
		s.files = slices.Delete(s.files, last, last+1)
	}
}

// makeRoomForBody is middleware for uploads, which can outrun watchDisk on a small disk.
func (s *spool) makeRoomForBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, ok := r.Body.(*deadlineBody); ok {
			body.ReadCloser = roomMakingBody{body.ReadCloser, s}
		}
		next.ServeHTTP(w, r)
	})
}

type roomMakingBody struct {
	io.ReadCloser
	spool *spool
}

func (b roomMakingBody) Read(p []byte) (int, error) {
	b.spool.makeRoom()
	return b.ReadCloser.Read(p)
}
