package server

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/go-chi/chi/v5"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/busy"
)

const (
	// A smallAnswer fits the system's buffers, so nothing is held while it is sent.
	smallAnswer = 64 << 10
	// A largeAnswer counts as dear.
	largeAnswer = 4 << 20
	// sendingMemory is what the buffers and the compressor of one answer take.
	sendingMemory = 1 << 20
	// minDearMemory is counted for any dear read, which also bounds how many share the cores.
	minDearMemory = 16 << 20

	maxDearWaiting = 64
	maxMemoryWait  = 10 * time.Second
)

// limiter keeps reads within the memory budget, and cheap ones from waiting for dear ones.
//
// A read works only while it has a turn in a lane, or memory from a pool. Turns are few,
// which bounds the memory that has not been counted yet. A read gives up its turn
// before it writes, so a slow client holds only counted memory.
type limiter struct {
	budget  int64
	timeout time.Duration

	lanes                 sync.Map // by the name of a route or a view
	dearLane, drawingLane *semaphore.Weighted
	dearWaiting           atomic.Int64
	// Each kind has its own pool, so that none can use up another's memory.
	dear, streams, answers *pool
	// What a replay's state and its stream took last, by its id. Finding out is
	// much of the work, which a read that will be refused should not do.
	stateSizes, streamSizes *lru.Cache[string, int64]
}

func newLimiter(budget int64, timeout time.Duration) *limiter {
	const remembered = 1024
	stateSizes, _ := lru.New[string, int64](remembered) // fails only for a size below 1
	streamSizes, _ := lru.New[string, int64](remembered)
	return &limiter{
		stateSizes: stateSizes, streamSizes: streamSizes,
		budget: budget, timeout: timeout,
		dearLane: semaphore.NewWeighted(2), drawingLane: semaphore.NewWeighted(2),
		dear: newPool(budget / 8 * 5), streams: newPool(budget / 4), answers: newPool(budget / 8),
	}
}

// lane returns the lane of a route or a view. Each has its own, so that a read waits only for its like.
func (l *limiter) lane(name string) *semaphore.Weighted {
	lane, _ := l.lanes.LoadOrStore(name, semaphore.NewWeighted(int64(max(2, runtime.GOMAXPROCS(0)))))
	return lane.(*semaphore.Weighted)
}

var errNoTurn = timeline.Refuse(busy.Err, "The server has too many requests like this one. Try again in a moment.")

func (l *limiter) errNoMemory() error {
	return timeline.Refuse(busy.Err, "Other readers are using the %s of memory that the server has for them (--max-read-memory). Try again in a moment.",
		humanize.IBytes(uint64(l.budget)))
}

// read is a response, with what its request holds of the limiter.
type read struct {
	http.ResponseWriter
	limiter *limiter
	arrived time.Time
	turn    *semaphore.Weighted
	pool    *pool
	held    int64
	// sizing means that the next reservation is the size of a replay's state.
	sizing bool
}

type readKey struct{}

func readOf(ctx context.Context) *read { return ctx.Value(readKey{}).(*read) }

// limitReads starts each read in its route's lane.
func (l *limiter) limitReads(next http.Handler) http.Handler {
	return route(func(w http.ResponseWriter, r *http.Request) error {
		if !isRead(r) {
			next.ServeHTTP(w, r)
			return nil
		}
		rd := &read{ResponseWriter: w, limiter: l, arrived: time.Now()}
		defer rd.keepOnly(0)
		defer rd.endTurn()
		err := rd.takeTurn(r.Context(), l.lane(chi.RouteContext(r.Context()).RoutePattern()))
		if err == nil {
			next.ServeHTTP(rd, r.WithContext(context.WithValue(r.Context(), readKey{}, rd)))
		}
		return err
	})
}

func (r *read) takeTurn(ctx context.Context, lane *semaphore.Weighted) error {
	if r.turn == lane {
		return nil
	}
	r.endTurn()
	ctx, cancel := context.WithTimeout(ctx, r.limiter.timeout)
	defer cancel()
	if lane.Acquire(ctx, 1) != nil {
		return errNoTurn
	}
	r.turn = lane
	return nil
}

func (r *read) endTurn() {
	if r.turn != nil {
		r.turn.Release(1)
		r.turn = nil
	}
}

// reserve makes the read a dear one that needs size bytes in all, and waits for them.
func (r *read) reserve(ctx context.Context, size int64) error {
	return r.reserveInTurn(ctx, func() int64 { return max(size, minDearMemory) })
}

// reserveForReplay is reserve for a game's reader, which asks for 0 before it loads a state of unknown size.
// It then gets what that replay's state took last, or else a turn in which to find out.
func (r *read) reserveForReplay(ctx context.Context, replay string, size int64) error {
	sizes := r.limiter.stateSizes
	if r.sizing {
		sizes.Add(replay, size)
	}
	if r.sizing = size == 0 && r.held == 0; !r.sizing {
		return r.reserve(ctx, size)
	}
	return r.reserveInTurn(ctx, func() int64 {
		last, _ := sizes.Get(replay)
		return last
	})
}

// reserveInTurn asks for the size once it is the read's turn. With a size of 0, the read keeps that turn.
func (r *read) reserveInTurn(ctx context.Context, sizeNow func() int64) error {
	l, since := r.limiter, time.Now()
	if r.pool != l.dear {
		since = r.arrived
		defer l.dearWaiting.Add(-1)
		if l.dearWaiting.Add(1) > maxDearWaiting {
			return errNoTurn
		}
		if err := r.takeTurn(ctx, l.dearLane); err != nil {
			return err
		}
	}
	size := sizeNow()
	if size == 0 {
		return nil
	}
	err := r.hold(ctx, l.dear, max(size, minDearMemory), time.Until(since.Add(min(maxMemoryWait, l.timeout))))
	r.endTurn()
	return err
}

// hold raises the read's memory to size. A read stays with the pool that it began with.
func (r *read) hold(ctx context.Context, from *pool, size int64, wait time.Duration) error {
	if size <= r.held {
		return nil
	}
	if r.pool != nil {
		from = r.pool
	}
	if !from.grow(ctx, r.held, size, wait) {
		return r.limiter.errNoMemory()
	}
	r.pool, r.held = from, size
	return nil
}

// release gives back all the read's memory, after which it may take from any pool.
func (r *read) release() {
	r.keepOnly(0)
	r.pool = nil
}

// keepOnly gives back the read's memory above size.
func (r *read) keepOnly(size int64) {
	if r.held > size {
		r.pool.release(r.held - size)
		r.held = size
	}
}

// holdAnswer counts an answer that stays in memory until the client has it. It does not
// wait, because the memory is in use already.
func holdAnswer(w http.ResponseWriter, size int) error {
	r, limited := w.(*read)
	if !limited || size < smallAnswer {
		return nil
	}
	from := r.limiter.answers
	if size > largeAnswer {
		from = r.limiter.dear
	}
	return r.hold(context.Background(), from, int64(size)+sendingMemory, 0)
}

func (r *read) Write(p []byte) (int, error) {
	r.endTurn()
	return r.ResponseWriter.Write(p)
}

func (r *read) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	r.endTurn()
	return http.NewResponseController(r.ResponseWriter).Hijack()
}
