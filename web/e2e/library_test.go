package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"hindsight/server"
)

const replayRows = "[data-replay]"

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func (s *site) replayCount() int {
	s.t.Helper()
	var list struct{ Total int }
	s.get("/replays", &list)
	return list.Total
}

func TestPickedFilesEachGetAResult(t *testing.T) {
	s := newSite(t)
	s.upload("a.wotreplay", erlenberg(t))
	p := s.open("/")
	p.allow("status of 415")
	p.waitForCount(replayRows, 1)

	var blitz bytes.Buffer // a zip archive with this member
	archive := zip.NewWriter(&blitz)
	_, err := archive.Create("data.wotreplay")
	must(t, errors.Join(err, archive.Close()))
	folder := t.TempDir()
	p.pickFiles("#pick-files",
		writeFile(t, filepath.Join(folder, "new.wotreplay"), siegfriedLine(t)),
		writeFile(t, filepath.Join(folder, "known.wotreplay"), erlenberg(t)),
		writeFile(t, filepath.Join(folder, "other.wotbreplay"), blitz.Bytes()))
	for _, result := range []string{"1 added", "1 already there", "1 failed"} {
		p.waitForText(".uploads .summary", result)
	}
	p.waitForText(".uploads .bad .state", "Blitz")
	p.waitForText(".uploads .good a", "Siegfried Line")
	p.waitForCount(replayRows, 2)
}

func TestDroppedFolderIsUploadedAgainAfterABusyAnswer(t *testing.T) {
	var uploads atomic.Int32
	s := newSiteWith(t, server.Config{}, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodPost || uploads.Add(1) > 1 {
				next.ServeHTTP(w, r)
				return
			}
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusServiceUnavailable)
		})
	})
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "2014", "a.WOTREPLAY"), erlenberg(t))
	writeFile(t, filepath.Join(folder, "diary.txt"), []byte("not for the server"))
	writeFile(t, filepath.Join(folder, "temp.wotreplay"), []byte("still being written"))

	p := s.open("/")
	p.allow("status of 503")
	p.dropFiles(p.find(".welcome .drop-target", "").at(0.5, 0.2), folder)
	p.waitForText(".uploads .summary", "1 added · 2 other files passed over")
	p.waitForText(replayRows, "Erlenberg")
	if got := uploads.Load(); got != 2 {
		t.Errorf("%d uploads, want one that is turned away and its repeat", got)
	}
}

func TestEachDemoOpensAndIsLabelledSimulated(t *testing.T) {
	p := newSite(t).open("/")
	p.click(`.welcome [data-demo="wot"]`)
	p.waitFor(`document.body.dataset.state === "ready"`)
	p.visit("/")
	p.clickText("button", "Demo")
	p.click(`[data-demo="aoe2"]`)
	p.waitFor(`document.body.dataset.state === "ready"`)
	p.visit("/")
	p.waitFor(`$$($1).filter((row) => row.textContent.includes("Simulated")).length === 2`, replayRows)
}

func TestFiltersAndOrderAreKeptInTheAddress(t *testing.T) {
	s := newSite(t)
	s.upload("a.wotreplay", erlenberg(t))
	s.upload("b.wotreplay", siegfriedLine(t))
	p := s.open("/")
	const first = replayRows + ":first-child"
	p.waitForText(first, "Siegfried Line")

	p.clickText(".sorter", "Map")
	p.waitForParameter("sort", "map")
	p.waitForText(first, "Erlenberg")

	p.choose(`[name="map"]`, "14_siegfried_line")
	p.waitForParameter("map", "14_siegfried_line")
	run(p, chromedp.Reload())
	p.waitForCount(replayRows, 1)
	p.waitFor(`$("[name=map]").value === "14_siegfried_line"`)

	p.typeInto(`[name="q"]`, "zzzzzz")
	p.waitForParameter("q", "zzzzzz")
	p.waitForText(".empty", "No replay matches")

	eval[any](p, `history.back()`)
	p.waitForCount(replayRows, 1)
	p.waitFor(`$("[name=q]").value === ""`)

	p.clickText(".filters button", "Clear")
	p.waitForCount(replayRows, 2)
	p.waitForParameter("sort", "map")
}

func TestPagesOfResults(t *testing.T) {
	s := newSite(t)
	file := tankDemo(t).withoutResults().cutOff(20_000)
	for i := range 52 {
		s.upload(fmt.Sprint(i), file.anotherBattle().bytes())
	}
	p := s.open("/")
	p.waitForCount(replayRows, 50)
	p.clickText(".pager button", "Next")
	p.waitForText(".pager", "51 to 52 of 52")
	run(p, chromedp.Reload())
	p.waitForCount(replayRows, 2)
	p.clickText(".pager button", "Previous")
	p.waitForText(".pager", "1 to 50 of 52")
}

func TestMarkupStaysTextAndDeletingAsksFirst(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	s := newSite(t)
	s.upload(markup, erlenberg(t))
	p := s.open("/")

	p.click(`[title="Title and tags"]`)
	p.typeInto(`dialog [name="title"]`, "<b>lost")
	p.typeInto(`dialog [name="tags"]`, "<i>, push"+kb.Enter)
	p.waitForText(".open", "<b>lost")
	p.clickText(".tag", "<i>")
	p.waitForParameter("tag", "<i>")
	p.waitFor(`$(".results").ariaBusy === "false"`)

	p.click(`[title="Delete"]`)
	p.waitForText("dialog", markup)
	p.clickText("dialog button", "Cancel")
	p.waitForCount("dialog", 0)
	if s.replayCount() != 1 {
		t.Fatal("Cancel deleted the replay")
	}
	p.click(`[title="Delete"]`)
	p.clickText("dialog button", "Delete")
	p.waitForCount(replayRows, 0)
	if s.replayCount() != 0 {
		t.Error("the replay is still there")
	}
}

func TestLibraryReloadsAfterALostConnection(t *testing.T) {
	var down atomic.Bool
	s := newSiteWith(t, server.Config{}, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down.Load() {
				panic(http.ErrAbortHandler)
			}
			next.ServeHTTP(w, r)
		})
	})
	s.demo("wot")
	p := s.open("/")
	p.allow("net::ERR_")
	p.waitForCount(replayRows, 1)
	down.Store(true)
	p.clickText(".sorter", "Map")
	p.waitForText(".empty", "Disconnected")
	down.Store(false)
	p.clickText(".empty button", "Try again")
	p.waitForCount(replayRows, 1)
}
