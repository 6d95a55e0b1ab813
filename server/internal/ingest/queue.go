// Package ingest takes a file from its first byte to a decoded replay, whether
// it is uploaded, imported, found in a watched folder or due to be decoded again.
package ingest

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"time"

	"hindsight/decoder"
	"hindsight/decoder/timeline"
	"hindsight/store"
)

// ErrBusy means that too many files are waiting to be decoded.
var ErrBusy = errors.New("busy")

// Limits bound what the queue takes.
type Limits struct {
	FileSize int64
	Waiting  int
}

// Queue decodes replays, a few at a time.
type Queue struct {
	store  *store.Store
	games  decoder.Games
	limits Limits
	// Each game has its own slots, so that long files of one do not hold up the other's.
	slots map[string]chan struct{}

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mutex sync.Mutex
	jobs  map[string]*job
}

// New makes an empty queue.
func New(library *store.Store, games decoder.Games, limits Limits) *Queue {
	q := &Queue{store: library, games: games, limits: limits, slots: map[string]chan struct{}{}, jobs: map[string]*job{}}
	q.ctx, q.stop = context.WithCancel(context.Background())
	for _, game := range games {
		q.slots[game.Traits().ID] = make(chan struct{}, Workers())
	}
	return q
}

// Workers is how many files of one game are decoded at once: two for each core,
// so that one works while the other waits for the disk.
func Workers() int { return 2 * runtime.GOMAXPROCS(0) }

// Close breaks off all work. What was accepted is taken up again by CatchUp.
func (q *Queue) Close() {
	q.mutex.Lock()
	q.stop()
	q.mutex.Unlock()
	q.running.Wait()
}

// Upload is a file to add.
type Upload struct {
	Name string
	File io.Reader
	// Patience is how long to wait for the decoding; 0 is until it ends.
	Patience time.Duration
	// Started, if set, is told the replay's id when its decoding is queued.
	Started func(id string)
}

// Add stores and decodes a file. added is false if the library had it already.
// A file that is refused within the patience leaves nothing behind.
func (q *Queue) Add(ctx context.Context, upload Upload) (replay *store.Replay, added bool, err error) {
	if q.Length() >= q.limits.Waiting {
		return nil, false, q.busy()
	}
	game, file, err := q.games.Detect(&sizeGuard{queue: q, file: upload.File})
	if err != nil {
		return nil, false, err
	}
	id, added, err := q.store.Add(ctx, game.Traits().ID, cleanName(upload.Name), file)
	if err != nil {
		return nil, false, err
	}
	// From here on the file is stored, and is seen through even if its sender leaves.
	replay, err = q.store.Replay(q.ctx, id)
	if err == nil && replay.Status != store.Ready {
		replay, err = q.decode(ctx, replay.ID, game, reasonFor(replay, added), upload)
	}
	if errors.Is(err, timeline.ErrNotFound) {
		err = timeline.Refuse(timeline.ErrUnreadable, "The same file was refused or deleted while this copy arrived. Add it again.")
	}
	return replay, added, err
}

func (q *Queue) busy() error {
	return timeline.Refuse(ErrBusy, "%d files are waiting to be decoded (--max-queue). Try again in a moment.", q.limits.Waiting)
}

func (q *Queue) decode(ctx context.Context, id string, game timeline.Game, why reason, upload Upload) (*store.Replay, error) {
	job := q.start(id, game, why)
	if upload.Started != nil {
		upload.Started(id)
	}
	err := q.await(ctx, job, upload.Patience)
	if errors.Is(err, ErrBusy) {
		err = errors.Join(err, q.store.Delete(q.ctx, id))
	}
	if err != nil {
		return nil, err
	}
	return q.store.Replay(ctx, id)
}

func (q *Queue) await(ctx context.Context, job *job, patience time.Duration) error {
	var impatient <-chan time.Time
	if patience > 0 {
		impatient = time.After(patience)
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-impatient:
		if job.promise() {
			return nil
		}
	case <-job.done:
	}
	<-job.done
	return job.err
}

// Length is how many replays are waiting or being decoded.
func (q *Queue) Length() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return len(q.jobs)
}

// Progress tells how much of a replay's file the decoder has read, in bytes.
func (q *Queue) Progress(id string) int64 {
	if job := q.job(id); job != nil {
		return job.read.Load()
	}
	return 0
}

// Delete removes a replay, and breaks off its decoding.
func (q *Queue) Delete(ctx context.Context, id string) error {
	if job := q.job(id); job != nil {
		job.cancel()
		<-job.done
	}
	return q.store.Delete(ctx, id)
}

func (q *Queue) job(id string) *job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.jobs[id]
}

// start returns the replay's running job, or starts one.
func (q *Queue) start(id string, game timeline.Game, why reason) *job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	j := q.jobs[id]
	if j == nil {
		j = &job{id: id, game: game, why: why, err: q.ctx.Err(), done: make(chan struct{})}
		// The queue may have filled while the file arrived. Keeping a place for it
		// meanwhile would let slow senders shut everyone else out.
		if why == fresh && len(q.jobs) >= q.limits.Waiting {
			j.err = q.busy()
		}
		if j.err != nil {
			j.standing.Store(withdrawn)
			close(j.done)
			return j
		}
		ctx, cancel := context.WithCancel(q.ctx)
		j.cancel, q.jobs[id] = cancel, j
		defer q.running.Go(func() { q.run(ctx, j) })
	}
	if why == fresh {
		j.standing.CompareAndSwap(inherited, untold)
	}
	return j
}

func (q *Queue) run(ctx context.Context, j *job) {
	defer close(j.done)
	defer j.cancel()
	slots := q.slots[j.game.Traits().ID]
	select {
	case slots <- struct{}{}:
		j.err = j.run(ctx, q.store)
		<-slots
	case <-ctx.Done():
		j.err = ctx.Err()
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	delete(q.jobs, j.id)
}
