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
			err = q.decodeStored(ctx, ids[i], game)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("could not decode the stored replays", "error", err)
		}
	}
}

func (q *Queue) decodeStored(ctx context.Context, id string, game timeline.Game) error {
	var failErr error
	err := q.store.Attempt(ctx, id, func(crashes int) {
		if crashes < maxCrashes {
			<-q.start(id, game, outdated).done
			return
		}
		failErr = q.store.Fail(ctx, id, game.Traits().Revision,
			"The server died each time it decoded this file, perhaps for lack of memory. Upload it again to retry.")
	})
	return errors.Join(err, failErr)
}
