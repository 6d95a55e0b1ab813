package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hindsight/decoder"
	"hindsight/decoder/timeline"
	"hindsight/store"
)

// wordGame is a game whose files are words, such as "wait" or "panic", that steer its decoder.
type wordGame struct {
	timeline.Game
	release chan struct{}
}

func (wordGame) Traits() timeline.Traits {
	return timeline.Traits{ID: "words", Revision: 1, Extensions: []string{".words"}, Unfinished: "temp.words"}
}

func (wordGame) Recognise([]byte) (bool, error) { return true, nil }

func (g wordGame) Decode(ctx context.Context, file io.Reader, _ timeline.Sink) (*timeline.Summary, error) {
	words, err := io.ReadAll(file)
	if bytes.Contains(words, []byte("wait")) {
		select {
		case <-g.release:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if bytes.Contains(words, []byte("panic")) {
		panic("a fault")
	}
	return &timeline.Summary{Partial: !bytes.HasSuffix(words, []byte("."))}, err
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newQueue(t *testing.T) (*Queue, wordGame) {
	library, err := store.Open(t.Context(), t.TempDir())
	check(t, err)
	game := wordGame{release: make(chan struct{})}
	q := New(library, decoder.Games{game}, decoder.Decode, Limits{FileSize: 100, Waiting: 2})
	t.Cleanup(func() {
		q.Close()
		_ = library.Close()
	})
	return q, game
}

func contents(t *testing.T, q *Queue) (all []string) {
	listing, err := q.store.List(t.Context(), store.Filter{}, "added", store.Page{Limit: 100})
	check(t, err)
	for _, replay := range listing.Replays {
		all = append(all, replay.FileName+" "+replay.Status)
	}
	return all
}

func expect(t *testing.T, q *Queue, want string) {
	t.Helper()
	if got := strings.Join(contents(t, q), ", "); got != want {
		t.Fatalf("the library holds %q, want %q", got, want)
	}
}

func TestLongAndFaultyFiles(t *testing.T) {
	q, game := newQueue(t)
	add := func(name, words string, maxWait time.Duration) (*store.Replay, error) {
		replay, _, err := q.Add(t.Context(), Upload{Name: name, File: strings.NewReader(words), MaxWait: maxWait})
		return replay, err
	}
	if _, err := add("a", "panic", 0); err == nil {
		t.Fatal("a panic gave no error")
	}
	expect(t, q, "")

	deleted, err := add("b", "wait", time.Millisecond)
	check(t, err)
	accepted, err := add("c", "wait, then panic", time.Millisecond)
	check(t, err)
	if _, err := add("d", "fine.", 0); !errors.Is(err, ErrBusy) {
		t.Fatalf("a full queue gave %v", err)
	}
	expect(t, q, "b decoding, c decoding")

	check(t, q.Delete(t.Context(), deleted.ID))
	_, err = add("d", "fine.", 0)
	check(t, err)
	job := q.job(accepted.ID)
	close(game.release)
	<-job.done
	expect(t, q, "c failed, d ready")
}

func TestWatching(t *testing.T) {
	q, _ := newQueue(t)
	folder := t.TempDir()
	write := func(name, words string) { check(t, os.WriteFile(filepath.Join(folder, name), []byte(words), 0o600)) }
	watcher, err := q.Watch(t.Context(), folder)
	check(t, err)
	poll := func(times int, want string) {
		t.Helper()
		for range times {
			watcher.Poll(t.Context())
		}
		expect(t, q, want)
	}
	write("Temp.words", "being played.")
	write("notes.txt", "no replay.")
	write("a.words", "one")
	poll(1, "")
	write("a.words", "one two")
	poll(1, "")
	poll(1, "a.words partial") // the writer only paused
	write("a.words", "one two three.")
	poll(2, "a.words ready")

	check(t, q.Delete(t.Context(), watcher.handled[filepath.Join(folder, "a.words")].Replay))
	watcher, err = q.Watch(t.Context(), folder)
	check(t, err)
	poll(3, "")

	write("last.words", "left early")
	poll(2, "last.words partial")
	write("last.words", "another battle altogether.")
	poll(2, "last.words partial, last.words ready")
}

// addPartial stores a file with a partial decoding whose Mode is "old".
func addPartial(t *testing.T, q *Queue, words string) string {
	id, _, err := q.store.Add(t.Context(), "words", "", strings.NewReader(words))
	check(t, errors.Join(err, q.store.Decode(t.Context(), id, 1, func(timeline.Sink) (*timeline.Summary, error) {
		return &timeline.Summary{Partial: true, Mode: "old"}, nil
	})))
	return id
}

func TestAddingAPartialReplayAgainTakesABetterDecoding(t *testing.T) {
	q, _ := newQueue(t)
	for words, want := range map[string]string{"now whole.": "new", "still cut": "old"} {
		addPartial(t, q, words)
		replay, added, err := q.Add(t.Context(), Upload{File: strings.NewReader(words)})
		if err != nil || added || cmp.Or(replay.Mode, "new") != want {
			t.Errorf("%q: %+v, %v; want the %s decoding", words, replay, err, want)
		}
	}
}

func TestAFailedRetryIsLoggedAndKeepsThePartialReplay(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged) // slog's default handler writes here
	q, _ := newQueue(t)
	for words, cause := range map[string]string{"panic": "a fault", "still cut": "partial too"} {
		id := addPartial(t, q, words)
		logged.Reset()
		replay, _, err := q.Add(t.Context(), Upload{File: strings.NewReader(words)})
		if err != nil || replay.Status != store.Partial || replay.Mode != "old" {
			t.Errorf("%q: %+v, %v; want the old decoding", words, replay, err)
		}
		if !strings.Contains(logged.String(), id) || !strings.Contains(logged.String(), cause) {
			t.Errorf("%q: the log must name the replay and %q, and has %q", words, cause, &logged)
		}
	}
}
