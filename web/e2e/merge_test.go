package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

func TestABattlesReplaysAreOneRowAndOpenTogether(t *testing.T) {
	s := newSite(t)
	p := s.open("/")
	p.click("[data-demo=seats]")
	p.waitForText(".report", "Merged from 5 replays.")
	p.visit("/replays/" + s.add("/games/wot/demo?seat=1", nil) + "?merged=true&play=1")
	p.waitForText(".report", "Merged from 5 replays. Another player's replay gave the ending and the results.")
	v := &viewer{page: p, route: eval[string](p, `location.pathname`)}
	var merged struct {
		End   float64
		Merge struct {
			Files []struct {
				Replay string
				Offset float64
			}
		}
	}
	s.get(v.route+"?merged=true", &merged)
	s.get(v.route, &v.replay)

	t.Log("past the end of its own file, the map and the events are the others'")
	v.click(`[aria-label="Pause"]`)
	v.settle()
	v.seek(merged.End - 20)
	v.wantTime("a seek", merged.End-20)
	var kills struct{ Items []struct{ Replay string } }
	s.get(v.route+"/events?merged=true&kind=kill", &kills)
	v.openPanel("events")
	v.typeInto("[data-panel=events] input", "destroyed")
	v.waitForCount("[data-panel=events] li", len(kills.Items))
	eval[any](p, `void (window.open = (address) => (window.opened = address))`)
	v.click("[data-panel=events] li:last-child [aria-label^='Open packet']")
	v.waitFor(`window.opened?.startsWith($1)`, "/replays/"+kills.Items[len(kills.Items)-1].Replay+"?")

	t.Log("another player's view opens at the same moment")
	other := merged.Merge.Files[1]
	v.seek(100)
	v.click("[aria-label='Replays of this battle']")
	v.click(fmt.Sprintf(".perspectives a[href*=%q]", other.Replay))
	v.waitForText("[aria-label='Replays of this battle']", "1 of 5")
	v.waitFor(`Math.abs(`+viewerSession+`.t - $1) < 0.002`, 100-other.Offset)

	p.visit("/")
	p.waitForCount(replayRows, 1)
	p.clickText(replayRows+" a", "5 replays")
	p.waitForCount(replayRows, 5)

	t.Log("a change to the library reaches an open page")
	p.allow("WebSocket")
	p.visit(v.route + "?merged=true")
	v.settle()
	s.call(http.MethodDelete, "/replays/"+other.Replay, "", nil, nil)
	p.clickText("button", "Replays changed")
	p.waitForText("[aria-label='Replays of this battle']", "4 of 4")
}
