package server

import (
	"context"

	"golang.org/x/sync/semaphore"

	"hindsight/decoder"
)

const maxConcurrentPerGame = 4

// limiter bounds how many requests that need much memory run at once, such as
// those that rebuild a whole game state. Each game has its own limit, so that
// slow requests for one game do not delay the other's.
type limiter map[string]*semaphore.Weighted

func newLimiter(games decoder.Games) limiter {
	l := limiter{}
	for _, game := range games {
		l[game.Traits().ID] = semaphore.NewWeighted(maxConcurrentPerGame)
	}
	return l
}

// runLimited waits until the game is below its limit, and then runs work.
func runLimited[T any](ctx context.Context, l limiter, game string, work func() (T, error)) (result T, err error) {
	if err := l[game].Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer l[game].Release(1)
	return work()
}
