package ingest

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync/atomic"

	"hindsight/decoder"
	"hindsight/decoder/timeline"
	"hindsight/server/internal/atlas"
	"hindsight/store"
)

// A job's standing decides what becomes of a replay that cannot be decoded.
const (
	inherited int32 = iota // it was in the library before: it stays, as failed
	untold                 // nobody was told that it is stored: it is removed
	promised               // somebody was told: it stays, as failed
	withdrawn              // it is being removed
)

// reason is why a replay is to be decoded.
type reason int

const (
	fresh   reason = iota // it has just been added
	resumed               // it has no decoding, or an outdated one
	// It is partial and was added again, perhaps with a better schema or higher
	// limits. Only a whole decoding replaces the one that it has.
	retried
)

var errNoBetter = errors.New("no better than the stored decoding")

func reasonFor(replay *store.Replay, added bool) reason {
	switch {
	case added:
		return fresh
	case replay.Decoded():
		return retried
	}
	return resumed
}

// job is the decoding of one replay, which all who wait for it share.
type job struct {
	id       string
	game     timeline.Game
	why      reason
	cancel   context.CancelFunc
	standing atomic.Int32
	read     atomic.Int64

	done chan struct{}
	err  error
}

// promise keeps the replay whatever happens, unless it is too late for that.
func (j *job) promise() bool {
	j.standing.CompareAndSwap(inherited, promised)
	j.standing.CompareAndSwap(untold, promised)
	return j.standing.Load() == promised
}

func (j *job) run(ctx context.Context, library *store.Store) error {
	err := j.decode(ctx, library)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case j.why == retried:
		return nil
	case j.standing.CompareAndSwap(untold, withdrawn):
		if cleanup := library.Delete(ctx, j.id); cleanup != nil {
			slog.Warn("could not remove a refused file", "replay", j.id, "error", cleanup)
		}
		return err
	}
	slog.Warn("could not decode a replay", "replay", j.id, "error", err)
	if errors.Is(err, store.ErrDiskFull) {
		return err // no fault of the file's, so CatchUp tries again
	}
	reason := "The decoder failed on this file. The server's log has the cause."
	if refusal, ok := errors.AsType[*timeline.Refusal](err); ok {
		reason = refusal.Detail
	}
	return errors.Join(err, library.Fail(ctx, j.id, j.game.Traits().Revision, reason))
}

func (j *job) decode(ctx context.Context, library *store.Store) error {
	traits := j.game.Traits()
	replay, err := library.Replay(ctx, j.id)
	if err != nil || replay.Revision >= traits.Revision && j.why != retried {
		return err
	}
	file, err := library.Original(replay)
	if err != nil {
		return err
	}
	defer file.Close()
	return library.Decode(ctx, j.id, traits.Revision, func(out timeline.Sink) (*timeline.Summary, error) {
		summary, err := decodeWithFootprints(ctx, j.game, countingReader{file, &j.read}, out)
		if err == nil && summary.Partial && j.why == retried {
			err = errNoBetter
		}
		return summary, err
	})
}

func decodeWithFootprints(ctx context.Context, game timeline.Game, file io.Reader, out timeline.Sink) (*timeline.Summary, error) {
	if !game.Traits().SharedMaps {
		return decoder.Decode(ctx, game, file, out)
	}
	tracker := atlas.NewTracker(out)
	summary, err := decoder.Decode(ctx, game, file, tracker)
	if err != nil {
		return nil, err
	}
	return summary, tracker.Close()
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count.Add(int64(n))
	return n, err
}
