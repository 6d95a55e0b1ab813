package aoe2_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"hindsight/decoder/internal/memory"
	"hindsight/decoder/samples"
	"hindsight/decoder/timeline"
)

var recordingFlag = flag.String("recording", "", "the file to benchmark with, instead of the sample skirmish")

func benchmarkFile(b *testing.B) []byte {
	if *recordingFlag == "" {
		return samples.Read(b, "replays/aoe2/skirmish.varint.xz")
	}
	file, err := os.ReadFile(*recordingFlag)
	must(b, err)
	return file
}

func BenchmarkDecode(b *testing.B) {
	file, game := benchmarkFile(b), defaultGame(b)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		_, err := game.Decode(b.Context(), bytes.NewReader(file), memory.Discard)
		must(b, err)
	}
}

// BenchmarkViews asks at random times. It leaves out the store's share.
func BenchmarkViews(b *testing.B) {
	d := decode(b, benchmarkFile(b))
	for _, name := range []string{"tree", "fog"} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			var slowest time.Duration
			for b.Loop() {
				t, start := d.Start+timeline.Time(random.Int64N(int64(d.End-d.Start+1))), time.Now()
				_, err := d.query(name, timeline.Query{T: t, Path: "world.players.1.attributes", Player: timeline.Some(1)})
				must(b, err)
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
