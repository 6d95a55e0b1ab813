package ingest

import (
	"context"
	"errors"
	"log/slog"

	"hindsight/decoder/timeline"
)

// maxCrashes is how often a file may crash the process, for example by using all
// memory, before it is marked as failed. Without it every start would crash.
const maxCrashes = 10

// DecodeOutdated decodes, one at a time, the replays whose decoding was interrupted and
// those that an older revision of their decoder made.
func (q *Queue) DecodeOutdated(ctx context.Context) {
	for _, game := range q.games {
		ids, err := q.store.Outdated(ctx, game.Traits())
		if len(ids) > 0 {
			slog.Info("decoding stored replays", "game", game.Traits().ID, "count", len(ids))
		}
		for i := 0; i < len(ids) && err == nil; i++ {
			_, err = q.decodeStored(ctx, ids[i], game)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("could not decode the stored replays", "error", err)
		}
	}
}

// DecodeAbandoned decodes the replays that a process added and did not live to decode.
// It is cheap enough to call every few seconds, from one goroutine. It tries a replay
// once, so that one which does not fit on the disk is left to DecodeOutdated.
func (q *Queue) DecodeAbandoned(ctx context.Context) {
	resumed := map[string]bool{}
	for _, game := range q.games {
		ids, err := q.store.Undecoded(ctx, game.Traits().ID)
		for i := 0; i < len(ids) && err == nil; i++ {
			if resumed[ids[i]] = q.resumed[ids[i]]; !resumed[ids[i]] {
				resumed[ids[i]], err = q.decodeStored(ctx, ids[i], game)
			}
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("could not decode the abandoned replays", "error", err)
		}
	}
	q.resumed = resumed
}

// decodeStored decodes a replay, unless this or another process is at it.
func (q *Queue) decodeStored(ctx context.Context, id string, game timeline.Game) (tried bool, err error) {
	if q.job(id) != nil {
		return false, nil
	}
	release, taken := q.store.Claim(id)
	if taken {
		return false, nil
	}
	defer release()
	var failErr error
	err = q.store.Attempt(ctx, id, func(crashes int) {
		if crashes < maxCrashes {
			<-q.start(id, game, outdated).done
			return
		}
		failErr = q.store.Fail(ctx, id, game.Traits().Revision,
			"The server died each time it decoded this file, perhaps for lack of memory. Upload it again to retry.")
	})
	return true, errors.Join(err, failErr)
}
