package ingest

import (
	"context"
	"errors"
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
	earlier := w.handled[file.Path].Replay
	replay, added, err := w.queue.AddFile(ctx, found, nil)
	if _, refused := errors.AsType[*timeline.Refusal](err); err != nil && (!refused || errors.Is(err, ErrBusy) || errors.Is(err, store.ErrDamaged)) {
		return err // the file is not the cause, so the next poll tries again
	}
	// The replay that this path added is remembered until another takes its place.
	file.Replay = earlier
	if err == nil && replay.ID != earlier {
		file.Replay = ""
		if added {
			file.Replay = replay.ID
			slog.Info("added a watched file", "path", file.Path, "replay", replay.ID)
		}
		if err = w.queue.removeTwin(ctx, earlier, replay); ctx.Err() != nil {
			return err
		}
	}
	w.handled[file.Path] = file
	if errors.Is(err, timeline.ErrTooLarge) {
		return err // the next start may have higher limits
	}
	return errors.Join(err, w.queue.store.MarkWatched(ctx, file))
}
