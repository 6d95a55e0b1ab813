package e2e

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"hindsight/server"
)

func TestPanelsLoadAfterAnOutage(t *testing.T) {
	type panel struct{ id, route, content string }
	for game, panels := range map[string][]panel{
		"wot":  {{"trust", "/report", ".trust li"}, {"packets", "/packet-counts", ".virtual-list [role=option]"}},
		"aoe2": {{"state", "/tree", ".tree-row"}},
	} {
		t.Run(game, func(t *testing.T) {
			s := newSite(t)
			line := s.network()
			v := line.view(s.demo(game), "?t=90")
			for _, panel := range panels {
				dropped := line.drop()
				v.waitForText(".connection", "lost")
				v.clickPanel(panel.id)
				until(t, "the panel has asked in vain", func() bool {
					_, asked := dropped.Load("/api/v1" + v.route + panel.route)
					return asked
				})
				line.mend()
				v.find("[data-panel="+panel.id+"] "+panel.content, "")
				v.waitForCount(".connection", 0)
			}
		})
	}
}

func TestABusyFailingOrFrozenServerIsShown(t *testing.T) {
	s := newSite(t)
	line := s.network()
	v := line.view(s.demo("wot"), "")

	line.answer("/report", http.StatusServiceUnavailable, http.Header{"Retry-After": {"1"}}, "")
	v.clickPanel("trust")
	v.waitForText(".connection", "busy")
	line.mend()
	v.find(".trust li", "")

	line.answer("/report", http.StatusInternalServerError, nil, "")
	v.visit(v.route + "?panel=trust")
	v.waitForText("[data-panel=trust]", "Try again")
	thaw := line.freeze()
	v.waitForText(".connection", "lost")
	thaw()
	v.find(".trust li", "")
	v.waitForCount(".connection", 0)

	s.send(http.MethodDelete, v.route, nil)
	v.waitForText(".connection", "deleted")

	var refused atomic.Bool
	line.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == "/api/v1/replays" && !refused.Swap(true) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})
	v.visit("/")
	v.waitForCount(".welcome", 1)
}

func TestTheScoreIsUnknownUntilTheStreamAnswers(t *testing.T) {
	s := newSite(t)
	line := s.network()
	v := line.view(s.demo("wot"), "")
	line.answer("/stream", http.StatusBadGateway, nil, "")
	v.visit(v.route + "?t=300")
	v.waitForText(".scoreboard b", "?")
	v.waitForText(".roster .alive", "? of 15")
	line.mend()
	v.waitFor(`$$(".scoreboard b").every((score) => Number(score.textContent) > 0)`)
}

func TestSigningInAgainLosesNothing(t *testing.T) {
	s := newSiteWith(t, server.Config{Token: testToken}, nil)
	route := "/replays/" + s.demo("wot")
	v := &viewer{page: s.open(route + notesAt90), route: route}
	v.allow("status of 401", "WebSocket")
	signIn := func() { v.typeInto("#token", testToken+kb.Enter) }
	signOut := func() { eval[bool](v.page, `(await fetch("/api/v1/session", { method: "DELETE" })).ok`) }
	offered := func(place string) {
		t.Helper()
		v.find(place+" button", "Sign in")
		if text := eval[string](v.page, `document.body.innerText`); strings.Contains(text, "Bearer") {
			t.Errorf("the page gives advice about headers: %s", text)
		}
		v.clickText(place+" button", "Sign in")
		signIn()
	}
	signIn()
	v.settle()

	signOut()
	v.shortcut("b")
	v.press("kept" + kb.Escape)
	v.waitForText(".save-state", "Not saved")
	v.clickPanel("trust")
	offered(".connection")
	v.wantSaved("kept", 0)
	v.find(".trust li", "")

	signOut()
	v.shortcut("b")
	v.press(" too")
	v.visit(route + notesAt90)
	signIn()
	v.wantSaved("kept too", 0)
	v.waitForParameter("panel", "notes")

	v.visit("/")
	v.chooseInRow(replayRows, "Title and tags")
	signOut()
	v.typeInto("[name=title]", "Typed"+kb.Enter)
	offered(".labels")
	v.waitForText(".open", "Typed")

	// The header's button serves every other action, such as an upload.
	v.waitForCount(".session [role=alert]", 0)
	signOut()
	offered(".session")
	v.waitForCount(".session [role=alert]", 0)
}

func TestAPictureThatCannotBeDrawnCanBeRemoved(t *testing.T) {
	s := newSite(t)
	s.realGround.Store(true)
	id := s.demo("wot")
	var replay struct{ Map struct{ Key string } }
	s.get("/replays/"+id, &replay)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))))
	s.call(http.MethodPut, "/maps/"+replay.Map.Key+"/picture", "image/png", picture.Bytes(), nil)

	// An earlier release stored such pictures.
	line := s.network()
	line.answer("/ground", http.StatusOK, http.Header{"Hindsight-Ground": {"picture"}}, picture.String()[:40])
	v := line.view(id, "")
	v.click("[aria-label=Layers]")
	v.waitForText(".menu", "cannot be drawn")
	line.mend()
	v.clickText(".menu button", "Remove the picture")
	v.waitForText(".menu", "Map drawn from")
}
