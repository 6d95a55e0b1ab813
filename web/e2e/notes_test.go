package e2e

import (
	"image/color"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	notesAt90 = "?t=90&panel=notes"
	noteField = ".notes textarea"
	noteBin   = "[aria-label='Delete the bookmark']"
)

var penBlue = color.RGBA{0x4d, 0xd2, 0xff, 0xff}

// demoWithNote makes a site with one bookmark, at 90 s.
func demoWithNote(t *testing.T, note string) (s *site, id string) {
	s = newSite(t)
	id = s.demo("wot")
	s.send(http.MethodPost, "/replays/"+id+"/bookmarks", map[string]any{"t": 90, "note": note})
	return s, id
}

// arrow draws a level arrow that far down the map, and returns a point on its shaft.
func (v *viewer) arrow(down float64) point {
	v.t.Helper()
	if eval[string](v.page, viewerMap+`.sketch.tool ?? ""`) == "" {
		v.click("[aria-label='Draw an arrow']")
	}
	canvas := v.find(".map", "")
	v.drag(canvas.at(0.3, down), canvas.at(0.5, down))
	return canvas.at(0.4, down)
}

// wantSaved waits until the tab has nothing left to send, and the server has one bookmark, as given.
func (v *viewer) wantSaved(note string, drawings int) savedBookmark {
	v.t.Helper()
	v.waitFor(viewerSession + `.bookmarks.outbox.changes.length === 0`)
	return v.bookmarks("the one bookmark says "+note, func(all []savedBookmark) bool {
		return len(all) == 1 && all[0].Note == note && len(all[0].Drawings) == drawings
	})[0]
}

func (v *viewer) waitForNotes(notes ...string) {
	v.t.Helper()
	v.waitFor(`$$($1).map((field) => field.value).join("|") === $2`, noteField, strings.Join(notes, "|"))
}

func (v *viewer) reload() {
	v.t.Helper()
	v.visit(v.route + notesAt90)
	v.settle()
}

func TestTwoPeopleDrawOnOneBookmark(t *testing.T) {
	s, id := demoWithNote(t, "")
	line := s.network()
	a, b := s.view(id, notesAt90), line.view(id, notesAt90)
	b.find(noteField, "")

	// B sees nothing of A's arrows before writing and drawing.
	thaw := line.freeze()
	a.arrow(0.3)
	a.arrow(0.4)
	first := a.wantSaved("", 2).Drawings[0]
	b.typeInto(noteField, "from B"+kb.Escape)
	b.arrow(0.6)
	thaw()
	last := b.wantSaved("from B", 3).Drawings[2]
	a.waitForText(".notes", "3 drawings")
	a.waitForNotes("from B")

	a.press("u")
	left := a.wantSaved("from B", 2).Drawings
	if !slices.Equal(left[0].Points, first.Points) || !slices.Equal(left[1].Points, last.Points) {
		t.Errorf("A's undo left %v, want A's first arrow and B's", left)
	}
	a.press("uu")
	a.wantSaved("from B", 1)
	a.clickText(".toasts button", "Remove the last one")
	a.wantSaved("from B", 0)
}

func TestAConflictOverANoteLosesNeitherText(t *testing.T) {
	s, id := demoWithNote(t, "start")
	a, b := s.view(id, notesAt90), s.view(id, notesAt90)
	before := "start"
	for _, c := range []struct{ choice, a, b, want string }{
		{"Keep theirs", "A1", "B1", "A1"}, {"Keep mine", "A2", "B2", "B2"}, {"Keep both", "A3", "B3", "A3\nB3"},
	} {
		a.waitForNotes(before)
		b.waitForNotes(before)
		b.click(noteField)
		a.typeInto(noteField, c.a+kb.Escape)
		a.wantSaved(c.a, 0)
		b.allow("status of 412")
		b.typeInto(noteField, c.b)
		b.waitForText(".conflict", c.a)
		b.reload()
		b.waitForText(".conflict", c.a)
		b.waitForNotes(c.b)
		a.wantSaved(c.a, 0)
		b.clickText(".conflict button", c.choice)
		b.wantSaved(c.want, 0)
		before = c.want
	}
}

func TestOthersBookmarksComeAndGoAroundSomeoneTyping(t *testing.T) {
	s, id := demoWithNote(t, "")
	v := s.view(id, notesAt90)
	v.allow("status of 404")
	v.typeInto(noteField, "no ")
	s.send(http.MethodPost, v.route+"/bookmarks", map[string]any{"t": 10, "note": "earlier"})
	v.waitForNotes("earlier", "no ")
	v.press("push ")
	s.send(http.MethodDelete, v.route+"/bookmarks/2", nil)
	v.waitForNotes("no push ")
	v.wantSaved("no push", 0)

	s.send(http.MethodDelete, v.route+"/bookmarks/1", nil)
	v.waitForText(".save-state", "Deleted by someone else")
	v.press("here")
	v.wantSaved("no push here", 0)
}

func TestWorkDoneOfflineIsKeptAndSent(t *testing.T) {
	s, id := demoWithNote(t, "old")
	line := s.network()
	v := line.view(id, notesAt90)
	v.waitForNotes("old")
	line.drop()
	v.typeInto(noteField, "typed offline"+kb.Escape)
	v.arrow(0.4)
	v.waitForText(".save-state", "Not saved")
	v.waitForText(".connection", "not saved")

	line.dropWrites()
	v.reload()
	v.waitForNotes("typed offline")
	v.waitForText(".notes", "1 drawing")
	v.waitForText(".save-state", "Not saved")
	line.mend()
	v.wantSaved("typed offline", 1)
	v.waitForCount(".connection, .save-state.stuck", 0)

	v.typeInto(noteField, "and reloaded at once")
	v.reload()
	v.wantSaved("and reloaded at once", 1)
	if left := eval[[]string](v.page, `Object.keys(localStorage).filter((key) => key.includes("unsaved"))`); len(left) > 0 {
		t.Errorf("saved changes stay in the browser: %v", left)
	}
}

func TestTabsOfOneBrowserSendUnsavedWorkOnce(t *testing.T) {
	s, id := demoWithNote(t, "")
	line := s.network()
	v := line.view(id, notesAt90)
	line.dropWrites()
	v.typeInto(noteField, "once"+kb.Escape)
	v.arrow(0.4)
	eval[bool](v.page, `Boolean(window.other = open(location.href))`)
	v.waitFor(`other.document.querySelector(".notes").textContent.includes("1 drawing")`)
	line.mend()
	v.wantSaved("once", 1)
	v.waitFor(`other.document.querySelector(".save-state").textContent === ""`)
}

func TestLostAnswersMakeNoDuplicateAndNoConflict(t *testing.T) {
	s := newSite(t)
	line := s.network()
	v := line.view(s.demo("wot"), notesAt90)
	lost := line.loseAnswers()
	v.arrow(0.4)
	until(t, "the drawing is sent several times", func() bool { return lost.Load() >= 4 })
	line.mend()
	v.wantSaved("", 1)

	line.loseAnswers()
	v.typeInto(noteField, "one")
	v.bookmarks("the first word arrives", func(all []savedBookmark) bool { return all[0].Note == "one" })
	v.press(" two")
	line.mend()
	v.wantSaved("one two", 1)
}

func TestDeletingABookmarkSparesWhatWasNotSeen(t *testing.T) {
	s, id := demoWithNote(t, "first")
	line := s.network()
	s.send(http.MethodPost, "/replays/"+id+"/bookmarks", map[string]any{"t": 120, "note": "second"})
	v := line.view(id, notesAt90)
	saved := func(count int) {
		v.waitFor(viewerSession + `.bookmarks.outbox.changes.length === 0`)
		v.bookmarks("the server agrees", func(all []savedBookmark) bool { return len(all) == count })
	}

	bin := v.find(noteBin, "").at(0.5, 0.5)
	v.clickAt(bin)
	v.waitForNotes("second")
	v.mouse(input.DispatchMouseEventParams{Type: chromedp.MousePressed, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 2}, bin)
	v.mouse(input.DispatchMouseEventParams{Type: chromedp.MouseReleased, Button: input.MouseButtonLeft, ClickCount: 2}, bin)
	saved(1)
	v.clickAt(bin)
	v.clickText(".toasts button", "Undo")
	v.waitForNotes("first", "second")
	saved(2)

	thaw := line.freeze()
	s.send(http.MethodPatch, v.route+"/bookmarks/1", map[string]any{"note": "newer"})
	v.clickAt(bin)
	thaw()
	v.waitForText(".toasts", "not deleted")
	v.waitForNotes("newer", "second")
}

func TestDrawingsJoinTheShownBookmarkAndAreUndoneOnlyInSight(t *testing.T) {
	s, id := demoWithNote(t, "hold")
	v := s.view(id, "?t=91&panel=notes")
	v.waitForText(".caption", "hold")
	shaft := v.arrow(0.4)
	v.wantSaved("hold", 1)

	v.click("[aria-label=Layers]")
	v.clickText(".menu label", "Drawings and notes")
	v.press(kb.Escape)
	v.press("u")
	v.clickText(".toasts button", "Show them")
	v.wantSaved("hold", 1)

	v.shortcut("b")
	v.press("next" + kb.Escape)
	v.waitForText(".caption", "hold\nnext")
	if got := v.pixel(shaft); got != penBlue {
		t.Errorf("under a second bookmark, the first one's arrow is %v", got)
	}
}

func TestKeysAfterBAreTextWhateverTheLatency(t *testing.T) {
	s := newSite(t)
	line := s.network()
	v := line.view(s.demo("wot"), "?t=90")
	line.delay(500 * time.Millisecond)
	v.shortcut("b")
	v.press("no push here")
	v.wantSaved("no push here", 0)
	if eval[bool](v.page, `((s) => s.names.hidden || s.playback.playing || Boolean(s.playback.loop))(`+viewerSession+`)`) {
		t.Error("the note's letters ran shortcuts")
	}
}

func TestTitleAndTagsOfAnOlderTabEraseNothing(t *testing.T) {
	s := newSite(t)
	id := s.demo("wot")
	line := s.network()
	v, library := line.view(id, ""), s.open("/")
	saved := func(title, tags string) {
		t.Helper()
		until(t, "the labels are "+title+" and "+tags, func() bool {
			var replay struct {
				Title string
				Tags  []string
			}
			s.get(v.route, &replay)
			return replay.Title == title && strings.Join(replay.Tags, " ") == tags
		})
	}
	const pencil = "[title='Title and tags']"
	library.allow("status of 412") // both tabs send a draft that waited, and the later one tries again
	v.allow("status of 412")

	library.chooseInRow(replayRows, "Title and tags")
	v.click(pencil)
	v.typeInto("[name=title]", "Hill"+kb.Enter)
	saved("Hill", "")
	library.typeInto("[name=tags]", "a"+kb.Enter)
	saved("Hill", "a")
	library.waitForText(".open", "Hill")

	library.chooseInRow(replayRows, "Title and tags")
	v.click(pencil)
	v.typeInto("[name=title]", "Ridge")
	v.typeInto("[name=tags]", "b"+kb.Enter)
	v.waitForText(".conflict", "tags")
	v.clickText(".conflict button", "Keep both")
	saved("Ridge", "a b")
	library.typeInto("[name=title]", "Lake"+kb.Enter)
	library.waitForText(".conflict", "Ridge")
	library.clickText(".conflict button", "Keep both")
	saved("Ridge / Lake", "a b")

	line.dropWrites()
	v.reload()
	v.click(pencil)
	v.typeInto("[name=title]", "Offline"+kb.Enter)
	v.waitForText(".labels", "Not saved")
	v.reload()
	v.waitForText(".top", "Not saved")
	line.mend()
	saved("Offline", "a b")
	v.waitForText("h1", "Offline")
}

func TestErasingCanBeUndone(t *testing.T) {
	s, id := demoWithNote(t, "")
	v := s.view(id, notesAt90)
	v.find(noteField, "")
	v.arrow(0.3)
	v.arrow(0.5)
	v.wantSaved("", 2)
	v.press("uu")
	v.wantSaved("", 0)
	v.clickText(".toasts button", "Bring it back")
	v.press("y")
	v.wantSaved("", 2)
}
