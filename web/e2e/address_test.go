package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheAddressKeepsZoomFollowAndFog(t *testing.T) {
	s := newSite(t)
	const focus = `JSON.stringify(` + viewerMap + `.focus, (_, value) => typeof value === "number" ? Number(value.toFixed(1)) : value)`
	for game, change := range map[string]func(*viewer){
		"wot": func(v *viewer) { v.press("f+") },
		"aoe2": func(v *viewer) {
			v.wheel(v.find(".map", "").at(0.4, 0.45), -600)
			v.click("[aria-label^='Fog of war']")
			v.waitFor(`location.search.includes("fog=")`)
		},
	} {
		v := s.view(s.demo(game), "?t=100")
		change(v)
		v.waitFor(`location.search.includes("zoom=")`)
		want := eval[string](v.page, focus)
		eval[any](v.page, viewerSession+`.emit("link")`)
		v.visit(v.route + eval[string](v.page, `location.search`))
		v.waitFor(focus+` === $1`, want)
	}
}

func TestALoopCanStartAfterTheLastOneAndItsTickStays(t *testing.T) {
	s := newSite(t)
	v := s.view(s.demo("wot"), "?t=100&loop=20,30")
	v.press("i" + kb.ArrowRight + "o")
	v.waitForParameter("loop", "100,105")

	v.click("[aria-label=Export]")
	v.clickText(".menu summary", "Tables")
	v.clickText(".menu label", "Only the loop")
	v.press(kb.Escape)
	v.click("[aria-label=Export]")
	v.waitFor(`$(".menu:popover-open input").checked && $(".menu:popover-open .formats a").search.includes("from=100")`)
}
