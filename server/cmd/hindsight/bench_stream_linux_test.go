package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

type viewer struct {
	io.Reader
	io.WriteCloser
}

func (s serverProcess) view(b *testing.B, replay object) viewer {
	return s.connect(b, pathOf(replay)+"/stream")
}

func (s serverProcess) connect(b *testing.B, route string) viewer {
	conn, early, _, err := ws.Dial(b.Context(), "ws"+strings.TrimPrefix(s.url, "http")+"/api/v1"+route)
	must(0, err)
	must(0, conn.SetDeadline(time.Now().Add(3*time.Minute)))
	return viewer{cmp.Or(early, bufio.NewReader(conn)), conn}
}

func (v viewer) seek(t float64) {
	must(0, wsutil.WriteClientText(v, fmt.Appendf(nil, `{"op": "seek", "t": %.3f}`, t)))
	if key := must(wsutil.ReadServerText(v)); !bytes.HasPrefix(key, []byte(`{"op":"key"`)) {
		panic(string(key))
	}
}

func randomMoment(random *rand.Rand, replay object) float64 {
	start := replay["start"].(float64)
	return start + random.Float64()*(replay["end"].(float64)-start)
}

func (s serverProcess) randomSeeks(b *testing.B, replay object, count int) timings {
	v, random := s.view(b, replay), rand.New(rand.NewPCG(1, 0))
	defer v.Close()
	return measure(count, func() { v.seek(randomMoment(random, replay)) })
}

func BenchmarkSeek(b *testing.B) {
	s := serve(b, b.TempDir())
	var all timings
	for _, file := range sampleFiles(b, "*") {
		all = append(all, s.randomSeeks(b, s.upload(bytes.NewReader(file)), 300)...)
	}
	report(b, all.quantile(0.5), "median-ms")
	reportAgainstBaseline(b, all.quantile(0.99), "p99-ms")
}

// BenchmarkViewers plays 500 replays at 1x for 40 seconds, while one client uploads without pause.
func BenchmarkViewers(b *testing.B) {
	const viewers, length = 500, 40 * time.Second
	s := serve(b, b.TempDir())
	files := slices.DeleteFunc(sampleFiles(b, "*"), func(file []byte) bool { return len(file) < 500_000 })
	replays := make([]object, viewers)
	for n := range replays {
		replays[n] = s.upload(bytes.NewReader(variant(files[n%len(files)], n)))
	}
	var clients sync.WaitGroup
	var dropped atomic.Int64
	lateness := make([]timings, viewers)
	cpuBefore, end := s.cpu(), time.Now().Add(length)
	for n, replay := range replays {
		v := s.view(b, replay)
		clients.Go(func() {
			defer v.Close()
			var err error
			if lateness[n], err = v.watch(replay["start"].(float64)+60, end); err != nil {
				dropped.Add(1)
			}
		})
	}
	uploads := 0
	for ; time.Now().Before(end); uploads++ {
		s.upload(bytes.NewReader(variant(files[uploads%len(files)], viewers+uploads)))
	}
	clients.Wait()
	report(b, float64(dropped.Load()), "dropped")
	report(b, slices.Concat(lateness...).quantile(0.99), "p99-ms-late")
	report(b, float64(uploads), "uploads")
	report(b, (s.cpu()-cpuBefore).Seconds()/length.Seconds(), "cores")
	report(b, s.peakMB(), "peak-MB")
}

// watch plays until the given time. A delta is as late as the oldest frame
// that it may hold: the first after the delta before.
func (v viewer) watch(from float64, until time.Time) (lateness timings, err error) {
	v.seek(from)
	began, reached := time.Now(), from
	err = wsutil.WriteClientText(v, []byte(`{"op": "play", "speed": 1}`))
	for err == nil && time.Now().Before(until) {
		var delta []byte
		if delta, err = wsutil.ReadServerText(v); err == nil {
			lateness = append(lateness, milliseconds(time.Since(began))-(reached-from)*1000)
			_, rest, _ := bytes.Cut(delta, []byte(`"t":`))
			t, _, _ := bytes.Cut(rest, []byte(","))
			reached, err = strconv.ParseFloat(string(t), 64)
		}
	}
	return lateness, err
}

// BenchmarkLongRecording stores a simulated Age of Empires game of a tenth of
// the full size and one of the full size, and reads them at random times.
func BenchmarkLongRecording(b *testing.B) {
	for _, scale := range []string{"0.1", "1"} {
		b.Run("scale="+scale, func(b *testing.B) {
			file, dataDir := must(os.Create(b.TempDir()+"/recording")), b.TempDir()
			defer file.Close()
			simulate := exec.Command("go", "run", "hindsight/decoder/aoe2/internal/cmd/simulate", "-scale", scale)
			simulate.Stdout = file
			must(0, simulate.Run())
			s := serve(b, dataDir)
			var replay object
			took := measure(1, func() { replay = s.upload(must(os.Open(file.Name()))) })
			report(b, replay["file_size"].(float64)/1e6, "file-MB")
			report(b, replay["packet_count"].(float64), "frames")
			report(b, took[0]/1000, "s-to-ready")
			report(b, s.cpu().Seconds(), "cpu-s")
			report(b, s.peakMB(), "peak-MB")
			report(b, diskUse(dataDir)/replay["file_size"].(float64), "x-file-on-disk")
			report(b, s.randomSeeks(b, replay, 500).quantile(0.99), "seek-p99-ms")
			random := rand.New(rand.NewPCG(1, 0))
			trees := measure(60, func() {
				s.fetch(fmt.Sprint(pathOf(replay), "/tree?path=world.players.1.attributes&t=", randomMoment(random, replay)))()
			})
			report(b, trees.quantile(0.5), "tree-median-ms")
			report(b, trees.quantile(1), "tree-slowest-ms")

			// Entities that are there half-way through, so that many live long.
			paths := []string{"players.1.attributes.food", "players.2.attributes.population", "time", "game_ended"}
			entities := s.get(fmt.Sprint(pathOf(replay), "/state?t=", replay["end"].(float64)/2))["entities"].([]any)
			for i := range 60 {
				paths = append(paths, fmt.Sprintf("entities.%.0f.%s", entities[random.IntN(len(entities))].(object)["id"], []string{"hp", "world_x", "held_attribute_amount"}[i%3]))
			}
			histories := measure(len(paths), func() {
				s.fetch(pathOf(replay) + "/history?path=world." + paths[0])()
				paths = paths[1:]
			})
			report(b, histories.quantile(0.5), "history-median-ms")
			report(b, histories.quantile(1), "history-slowest-ms")
		})
	}
}
