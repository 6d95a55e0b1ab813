package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestNoFormOfANameReachesThePageOrThePNG(t *testing.T) {
	s := newProxiedSite(t, rewriting(map[string]func(map[string]any){"": func(replay map[string]any) {
		for _, player := range replay["players"].([]any) {
			player.(map[string]any)["name"], player.(map[string]any)["alias"] = "_Zorro_", "Quixote"
		}
	}}))
	id := s.demo("wot")
	s.send(http.MethodPost, "/replays/"+id+"/bookmarks", map[string]any{"t": 90, "note": "x_Zorro_s 打_Zorro_吧 zorro, Quixotes"})
	v := s.view(id, "?t=90")
	for _, name := range []string{"zorro", "quixote"} {
		v.typeInto("[data-panel=events] input", "nobody")
		v.waitForText("[data-panel=events]", "Nothing matches")
		v.typeInto("[data-panel=events] input", name+" destroyed")
		v.waitForCount("[data-panel=events] li", len(v.events("kill")))
	}

	v.click("[aria-label='Hide names']")
	v.waitForText("[data-panel=events]", "Nothing matches")
	v.openPanel("notes")
	v.waitForText(".caption", "Player")
	eval[bool](v.page, `((canvas) => ((fillText) => Boolean(canvas.fillText = function (text, ...rest) {
		(window.drawn ??= []).push(text);
		fillText.call(this, text, ...rest);
	}))(canvas.fillText))(CanvasRenderingContext2D.prototype)`)
	v.click("[aria-label=Export]")
	v.clickText(".menu button", "PNG")
	v.waitFor(`drawn.join().includes("吧")`)
	text := strings.ToLower(eval[string](v.page, `drawn.join() + `+allPageText))
	if strings.Contains(text, "zorro") || strings.Contains(text, "quixote") {
		t.Errorf("a name shows among %q", eval[[]string](v.page, `drawn`))
	}
}
