package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

// Watcher adds the replays that appear in a folder. It polls, which also works
// on network shares, and is needed anyway to see that a file stopped growing.
type Watcher struct {
	queue   *Queue
	folder  string
	handled map[string]store.WatchedFile
	seen    map[string]store.WatchedFile // at the last poll
}

// Watch starts watching a folder, given by its absolute path.
func (q *Queue) Watch(ctx context.Context, folder string) (*Watcher, error) {
	w := &Watcher{queue: q, folder: folder, handled: map[string]store.WatchedFile{}}
	files, err := q.store.WatchedFiles(ctx)
	for _, file := range files {
		w.handled[file.Path] = file
	}
	return w, err
}

// Poll adds each new file that has not changed since the last poll.
func (w *Watcher) Poll(ctx context.Context) {
	before := w.seen
	w.seen = map[string]store.WatchedFile{}
	for _, found := range w.queue.Find(w.folder) {
		if found.Err != nil || found.OtherExtension || found.Info.Size() == 0 || ctx.Err() != nil {
			continue
		}
		file := store.WatchedFile{Path: found.Path, Size: found.Info.Size(), Modified: found.Info.ModTime().UnixNano()}
		if handled := w.handled[file.Path]; handled.Size == file.Size && handled.Modified == file.Modified {
			continue
		}
		w.seen[file.Path] = file
		if before[file.Path] != file {
			continue
		}
		if err := w.add(ctx, found, file); err != nil && ctx.Err() == nil {
			slog.Warn("could not add a watched file", "path", file.Path, "error", err)
		}
	}
}

func (w *Watcher) add(ctx context.Context, found File, file store.WatchedFile) error {
	replay, added, err := w.queue.AddFile(ctx, found, nil)
	if _, refused := errors.AsType[*timeline.Refusal](err); err != nil && (!refused || errors.Is(err, ErrBusy)) {
		return err // the file is not the cause, so the next poll tries again
	}
	earlier := w.handled[file.Path]
	if err == nil && added {
		file.Replay = replay.ID
		slog.Info("added a watched file", "path", file.Path, "replay", replay.ID)
		if earlier.Size < file.Size {
			err = w.removePartialCopy(ctx, earlier.Replay, replay)
		}
	}
	w.handled[file.Path] = file
	if errors.Is(err, timeline.ErrTooLarge) {
		return err // the next start may have higher limits
	}
	return errors.Join(err, w.queue.store.MarkWatched(ctx, file))
}

// removePartialCopy removes the partial replay that was added while the file was
// still being written, unless it has a title, tags or bookmarks.
func (w *Watcher) removePartialCopy(ctx context.Context, id string, whole *store.Replay) error {
	replay, err := w.queue.store.Replay(ctx, id)
	if errors.Is(err, timeline.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	bookmarks, err := w.queue.store.Bookmarks(ctx, id)
	if err != nil || replay.Status != store.Partial || replay.Title != "" || len(replay.Tags)+len(bookmarks) > 0 {
		return err
	}
	// The game also writes a new battle over an old one of the same name.
	file, err := w.queue.store.Original(whole)
	if err != nil {
		return err
	}
	defer file.Close()
	prefix := sha256.New()
	if _, err := io.CopyN(prefix, file, replay.FileSize); err != nil || hex.EncodeToString(prefix.Sum(nil)) != replay.SHA256 {
		return err
	}
	return w.queue.Delete(ctx, id)
}
