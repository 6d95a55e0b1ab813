package server_test

import (
	"fmt"
	"math"
	"net/http"
	"testing"

	"hindsight/server"
)

func TestRecapsAgreeWithTheStateAndTheLog(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, replay := c.upload(wotDemo())
	complete, ranged := 0, 0
	for _, kill := range c.items(path + "/events?kind=kill") {
		recap := c.get(fmt.Sprintf("%s/recaps/%.0f", path, kill["target"]))
		if recap["start"].(float64)+20-kill["t"].(float64) > 0.001 {
			t.Errorf("the recap of the kill at %v starts at %v", kill["t"], recap["start"])
		}
		if recap["in_sight"] == true {
			complete++
			if lost := healthLost(recap); lost != recap["health"] {
				t.Errorf("tank %v had %v health and was destroyed by %v", kill["target"], recap["health"], lost)
			}
		}
		if recap["nearby"] != 200.0 {
			t.Errorf("nearby is %v m", recap["nearby"])
		}
		if recap["range"] != nil {
			ranged++
			shots := objects(recap["shots"])
			if last := shots[len(shots)-1]; last["actor"] != kill["actor"] || objects(last["hits"])[0]["range"] != recap["range"] {
				t.Errorf("the range is %v, and the last shell %v", recap["range"], last)
			}
		}
		if kill["target"] != replay["recorder"] && (recap["lamp"] != nil || recap["reload"] != nil) {
			t.Errorf("tank %v has the recorder's lamp or reload", kill["target"])
		}
		if kill["at"] != nil {
			wantNeighbours(t, recap, objects(c.get(fmt.Sprintf("%s/state?t=%.3f", path, kill["t"].(float64)-0.001))["entities"]))
		}
		c.call(http.StatusNotFound, "GET", fmt.Sprintf("%s/recaps/%.0f?t=%f", path, kill["target"], kill["t"].(float64)-1), "")
	}
	if complete < 3 || ranged < 3 {
		t.Errorf("only %d tanks were in sight to their end, and %d killed from a known range", complete, ranged)
	}
}

func healthLost(recap object) (lost float64) {
	for _, shot := range objects(recap["shots"]) {
		for _, hit := range objects(shot["hits"]) {
			damage, _ := hit["damage"].(float64)
			lost += damage
		}
	}
	for _, event := range objects(recap["damage"]) {
		lost += event["amount"].(float64)
	}
	return lost
}

func wantNeighbours(t *testing.T, recap object, entities []object) {
	t.Helper()
	kill := recap["kill"].(object)
	at, team := kill["at"].(object), any(nil)
	for _, e := range entities {
		if e["id"] == kill["target"] {
			team = e["team"]
		}
	}
	for side, isAlly := range map[string]bool{"allies": true, "enemies": false} {
		near, unseen := 0, 0.0
		for _, e := range entities {
			switch {
			case e["id"] == kill["target"] || e["alive"] != true || (e["team"] == team) != isAlly:
			case e["visible"] != true:
				unseen++
			case math.Hypot(e["x"].(float64)-at["x"].(float64), e["y"].(float64)-at["y"].(float64)) < 200.5:
				near++
			}
		}
		if got := recap[side].(object); len(objects(got["near"])) != near || got["unseen"] != unseen {
			t.Errorf("the %s of tank %v are %v, want %d near and %v unseen", side, kill["target"], got, near, unseen)
		}
	}
}
