package ingest

import (
	"context"
	"errors"
	"log/slog"

	"hindsight/decoder/timeline"
)

// mostDeaths keeps a file that ends the process, by taking more memory than the
// machine has, from ending it at every start.
const mostDeaths = 10

// CatchUp decodes, one at a time, the replays whose decoding was cut off and
// those that an older revision of their decoder made.
func (q *Queue) CatchUp(ctx context.Context) {
	for _, game := range q.games {
		ids, err := q.store.Outdated(ctx, game.Traits())
		if len(ids) > 0 {
			slog.Info("decoding stored replays", "game", game.Traits().ID, "count", len(ids))
		}
		for i := 0; i < len(ids) && err == nil; i++ {
			err = q.resume(ctx, ids[i], game)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("could not decode the stored replays", "error", err)
		}
	}
}

func (q *Queue) resume(ctx context.Context, id string, game timeline.Game) error {
	var givingUp error
	err := q.store.Attempt(ctx, id, func(deaths int) {
		if deaths < mostDeaths {
			<-q.start(id, game, resumed).done
			return
		}
		givingUp = q.store.Fail(ctx, id, game.Traits().Revision,
			"The server died each time it decoded this file, perhaps for lack of memory. Upload it again to retry.")
	})
	return errors.Join(err, givingUp)
}
