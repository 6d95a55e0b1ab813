package ingest

import (
	"context"
	"log/slog"
)

// CatchUp decodes, one at a time, the replays whose decoding was cut off and
// those that an older revision of their decoder made.
func (q *Queue) CatchUp(ctx context.Context) {
	for _, game := range q.games {
		ids, err := q.store.Outdated(ctx, game.Traits())
		if err != nil && ctx.Err() == nil {
			slog.Error("could not list the replays to decode", "error", err)
		}
		if len(ids) > 0 {
			slog.Info("decoding stored replays", "game", game.Traits().ID, "count", len(ids))
		}
		for _, id := range ids {
			select {
			case <-q.start(id, game, false).done:
			case <-ctx.Done():
				return
			}
		}
	}
}
