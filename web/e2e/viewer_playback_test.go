package e2e

import (
	"bufio"
	"math"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestViewerScrubsARealReplay(t *testing.T) {
	s := newSite(t)
	v := s.view(s.uploadSample(realBattle), "")
	v.wantTime("opening", v.replay.BattleStart)
	v.waitFor(`$(".clock").value === "15:00"`)
	v.wantState()

	scrubber := v.find(".scrubber", "")
	length := v.replay.End - v.replay.Start
	for _, drag := range [][2]float64{{0.1, 0.8}, {0.8, 0.3}, {0.3, 0.55}} {
		var path []point
		for step := range 21 {
			path = append(path, scrubber.at(drag[0]+(drag[1]-drag[0])*float64(step)/20, 0.55))
		}
		v.drag(path...)
		if got, want := v.settle(), v.replay.Start+drag[1]*length; math.Abs(got-want) > 2*length/scrubber.Width {
			t.Fatalf("dragged to %.1f s, and the playhead is at %.1f", want, got)
		}
		v.wantState()
	}
	v.waitForParameter("t", strconv.FormatFloat(v.settle(), 'f', -1, 64))

	// Of seeks that come faster than their answers, the newest wins.
	eval[bool](v.page, `((s) => [400, 90, 310, 120, 222.5].every((t) => !s.seek(t)))(`+viewerSession+`)`)
	v.wantTime("a burst of seeks", 222.5)
	v.wantState()
}

// Reaching the end is the one stop that does not seek, so what is compared there was built from deltas alone.
func TestViewerPlayingEqualsSeeking(t *testing.T) {
	for _, sample := range []string{realBattle, "aoe2/short.varint.bin"} {
		t.Run(sample, func(t *testing.T) {
			s := newSite(t)
			v := s.view(s.uploadSample(sample), "")
			eval[bool](v.page, `((s) => {
				s.on("jump", () => (window.keys = (window.keys ?? 0) + 1));
				s.playback.speed = Math.min(150, s.end - s.t);
				return !s.playback.play();
			})(`+viewerSession+`)`)
			v.waitFor(`!` + viewerSession + `.playback.playing`)
			v.wantTime("playing on", v.replay.End)
			v.wantState()
			if keys := eval[int](v.page, `window.keys`); keys != 1 {
				t.Errorf("playing took %d keyframes, want only the first", keys)
			}
		})
	}
}

func TestViewerGlidesButNeverAcrossATimeOutOfSight(t *testing.T) {
	s := newSite(t)
	v := s.view(s.demo("wot"), "")
	got := eval[[][]float64](v.page, `await import("/static/viewer/playback/world.js").then(({ World }) => {
		const world = new World();
		const tank = { x: 0, y: 0, heading: 3.1, moved_at: 10, visible: true };
		world.reset(10, [{ ...tank, id: 1 }, { ...tank, id: 2, visible: false }, { ...tank, id: 3 }]);
		world.receive({ t: 10.1, gone: [], set: [{ id: 1, x: 4, heading: -3.1, moved_at: 10.1 }, { id: 3, visible: false, sight_since: 10.1 }] });
		world.receive({ t: 10.2, gone: [], set: [2, 3].map((id) => ({ id, x: 300, moved_at: 10.2, visible: true, sight_since: 10.2 })) });
		return [10.05, 10.15, 10.2].map((t) => {
			world.advance(t);
			return [...[1, 2, 3].map((id) => world.entities.get(id).pose.x), world.entities.get(1).pose.heading];
		});
	})`)
	want := [][]float64{{2, 0, 0, math.Pi}, {4, 0, 0, -3.1}, {4, 300, 300, -3.1}}
	for i := range want {
		for j := range want[i] {
			if math.Abs(got[i][j]-want[i][j]) > 1e-6 {
				t.Fatalf("the three tanks' x and the first one's heading went %v, want %v", got, want)
			}
		}
	}
}

// tapped hands over each connection that becomes a WebSocket.
type tapped struct {
	http.ResponseWriter
	sockets chan<- net.Conn
}

func (w tapped) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err == nil {
		w.sockets <- conn
	}
	return conn, buffers, err
}

func TestViewerReconnects(t *testing.T) {
	var down atomic.Bool
	sockets := make(chan net.Conn, 8)
	s := newProxiedSite(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case !strings.HasSuffix(r.URL.Path, "/stream"):
				next.ServeHTTP(w, r)
			case down.Load():
				w.WriteHeader(http.StatusBadGateway)
			default:
				next.ServeHTTP(tapped{w, sockets}, r)
			}
		})
	})
	v := s.view(s.demo("wot"), "?t=60")
	v.allow("WebSocket connection")
	v.press(" ")
	v.waitFor(viewerSession + `.t > 60.2`)

	down.Store(true)
	if err := (<-sockets).Close(); err != nil {
		t.Fatal(err)
	}
	v.waitForText(".connection", "Reconnecting")
	v.clickAt(v.onTimeline(120))
	down.Store(false)

	v.waitForCount(".connection", 0)
	v.waitFor(`((s) => s.playback.playing && s.world.t > 121)(` + viewerSession + `)`)
	v.press(" ")
	v.wantState()
}

func TestViewerTimeline(t *testing.T) {
	s := newSite(t)
	v := s.view(s.uploadSample(realBattle), "?t=200")
	start := v.replay.BattleStart

	for _, step := range []struct {
		key  string
		want float64
	}{
		{kb.ArrowRight, 205}, {kb.ArrowLeft + kb.ArrowLeft, 195}, {".", 195.1}, {",,", 194.9},
		{kb.End, v.replay.End}, {kb.Home, start},
	} {
		v.press(step.key)
		v.wantTime(strconv.QuoteToASCII(step.key), step.want)
	}
	v.press("t")
	v.waitFor(`document.activeElement === $(".clock")`)
	v.typeInto(".clock", "10:00"+kb.Enter)
	v.wantTime("typing 10:00", start+300)
	v.waitFor(`$(".clock").value === "10:00"`)

	// With no list open, Shift and an arrow go by the timeline's marks.
	kills := v.events("kill")
	v.click("[data-tab=events]")
	v.seek(kills[0].T - 0.5)
	v.press(kb.ArrowRight, kb.ModifierShift)
	v.wantTime("Shift+Right", kills[0].T)
	v.seek(kills[1].T + 0.001)
	v.press(kb.ArrowLeft, kb.ModifierShift)
	v.wantTime("Shift+Left", kills[1].T)

	v.hover(v.onTimeline(kills[0].T))
	v.waitForText(".preview", "destroyed")
	v.waitFor(`$(".preview canvas").getContext("2d").getImageData(100, 100, 1, 1).data[3] > 0`)

	v.press(strings.Repeat(kb.ArrowDown, 4))
	v.waitFor(`$(".transport select").value === "0.25"`)
	v.press(strings.Repeat(kb.ArrowUp, 8))
	v.waitFor(`$(".transport select").value === "16"`)

	from, to := v.onTimeline(100), v.onTimeline(108)
	shifted := input.DispatchMouseEventParams{Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1, Modifiers: 8}
	shifted.Type = chromedp.MousePressed
	v.mouse(shifted, from)
	shifted.Type = chromedp.MouseMoved
	v.mouse(shifted, to)
	shifted.Type = chromedp.MouseReleased
	v.mouse(shifted, to)
	v.waitFor(`location.search.includes("loop=")`)
	eval[bool](v.page, `((s) => !s.on("frame", () => s.playback.playing && (window.times ??= []).push(s.t)))(`+viewerSession+`)`)
	v.press(" ")
	v.waitFor(`times.filter((t, i) => t < times[i - 1]).length >= 2`)
	if !eval[bool](v.page, `times.every((t) => t > 99 && t < 109)`) {
		t.Errorf("a loop from 100 to 108 played %v", eval[[]float64](v.page, `times`))
	}
	v.press(" l")
	v.waitForParameter("loop", "")
	v.wantState()

	v.press("?")
	v.waitForText("dialog", "Play or pause")
	v.press(kb.Escape)
	v.waitForCount("dialog", 0)
}
