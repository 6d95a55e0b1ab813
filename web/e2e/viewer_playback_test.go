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

func TestViewerScrubs(t *testing.T) {
	s := newSite(t)
	v := s.view(s.demo("wot"), "")
	v.wantTime("opening", v.replay.BattleStart)
	v.waitFor(`$(".clock").value === $1`, clockText(v.replay.TimeLimit))
	checkScrubbing(v)
}

func checkScrubbing(v *viewer) {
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
			v.t.Fatalf("dragged to %.1f s, and the playhead is at %.1f", want, got)
		}
		v.wantState()
	}
	v.waitForParameter("t", strconv.FormatFloat(v.settle(), 'f', -1, 64))

	// Of seeks that come faster than their answers, the newest wins.
	burst := []float64{v.timeAt(0.9), v.timeAt(0.2), v.timeAt(0.7), v.timeAt(0.3), v.timeAt(0.5) + 0.5}
	eval[bool](v.page, `((s) => $1.every((t) => !s.seek(t)))(`+viewerSession+`)`, burst)
	v.wantTime("a burst of seeks", burst[len(burst)-1])
	v.wantState()
}

func TestViewerPlayingEqualsSeeking(t *testing.T) {
	for _, game := range []string{"wot", "aoe2"} {
		t.Run(game, func(t *testing.T) {
			s := newSite(t)
			checkPlayingEqualsSeeking(s.view(s.demo(game), ""))
		})
	}
}

// Reaching the end is the only stop that does not seek, so the state compared there was built from deltas alone.
func checkPlayingEqualsSeeking(v *viewer) {
	eval[bool](v.page, `((s) => {
		s.on("jump", () => (window.keys = (window.keys ?? 0) + 1));
		s.playback.speed = Math.min(150, s.end - s.t);
		return !s.playback.play();
	})(`+viewerSession+`)`)
	v.waitFor(`!` + viewerSession + `.playback.playing`)
	v.wantTime("playing on", v.replay.End)
	v.wantState()
	if keys := eval[int](v.page, `window.keys`); keys != 1 {
		v.t.Errorf("playing took %d keyframes, want only the first", keys)
	}
}

// socketCatcher passes on each connection that becomes a WebSocket.
type socketCatcher struct {
	http.ResponseWriter
	sockets chan<- net.Conn
}

func (w socketCatcher) Hijack() (net.Conn, *bufio.ReadWriter, error) {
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
				next.ServeHTTP(socketCatcher{w, sockets}, r)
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
	v := s.view(s.demo("wot"), "")
	start, middle := v.replay.BattleStart, v.timeAt(0.5)
	v.seek(middle)

	for _, step := range []struct {
		key  string
		want float64
	}{
		{kb.ArrowRight, middle + 5}, {kb.ArrowLeft + kb.ArrowLeft, middle - 5}, {".", middle - 4.9}, {",,", middle - 5.1},
		{kb.End, v.replay.End}, {kb.Home, start},
	} {
		v.press(step.key)
		v.wantTime(strconv.QuoteToASCII(step.key), step.want)
	}
	v.press("t")
	v.waitFor(`document.activeElement === $(".clock")`)
	typed := clockText(v.replay.TimeLimit - 60)
	v.typeInto(".clock", typed+kb.Enter)
	v.wantTime("typing "+typed, start+60)
	v.waitFor(`$(".clock").value === $1`, typed)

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
