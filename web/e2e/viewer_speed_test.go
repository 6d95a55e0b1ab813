package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// BenchmarkViewerTanks plays the busiest part of a real battle of 60 tanks, with every layer on and the event feed open.
func BenchmarkViewerTanks(b *testing.B) {
	s := newSite(b)
	v := s.view(s.uploadSample("wot/0.9.20_valley_grand-battle.wotreplay"), "")
	v.resize(1920, 1080)
	eval[bool](v.page, `((s) => {
		s.switchLayer("drivers", true);
		s.select(s.replay.recorder);
		s.playback.setLoop([s.clock.origin + 120, s.clock.origin + 240]);
		return true;
	})(`+viewerSession+`)`)
	v.reportScriptTime(b)
}

// reportScriptTime plays 300 frames for each iteration, and reports the CPU time of all the page's scripts: the
// stream's messages, interpolation, drawing and the panels. The main thread's time adds layout and pixels.
func (v *viewer) reportScriptTime(b *testing.B) {
	if _, err := chromedp.Call(v.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"}); err != nil {
		b.Fatal(err)
	}
	seconds := func() map[string]float64 {
		answer, err := chromedp.Call(v.ctx, performance.GetMetrics, struct{}{})
		if err != nil {
			b.Fatal(err)
		}
		byName := map[string]float64{}
		for _, metric := range answer.Metrics {
			byName[metric.Name] = metric.Value
		}
		return byName
	}
	play := func(frames int) {
		eval[bool](v.page, `await ((s) => new Promise((done) => {
			let left = $1;
			s.playback.play();
			s.on("frame", () => --left === 0 && done(true));
		}))(`+viewerSession+`)`, frames)
	}

	const warmUp, frames = 60, 300
	play(warmUp)
	before := seconds()
	for b.Loop() {
		play(frames)
	}
	after := seconds()
	for name, unit := range map[string]string{"ScriptDuration": "script-ms/frame", "TaskDuration": "thread-ms/frame"} {
		if after[name] <= before[name] {
			b.Fatalf("Chromium reports no %s", name)
		}
		b.ReportMetric(1000*(after[name]-before[name])/float64(frames*b.N), unit)
	}
	b.ReportMetric(float64(frames*b.N)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(0, "ns/op")
}
