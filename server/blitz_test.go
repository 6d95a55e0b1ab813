package server_test

import (
	"fmt"
	"strings"
	"testing"

	"hindsight/server"
)

// The two demos have the same accounts, names, clans and arena id.
func TestTheTankGamesNeverMix(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	_, tanks := c.upload(wotDemo())
	path, blitz := c.upload(demoOf("wotb")())
	if blitz["game"] != "wotb" || blitz["arena_id"] != tanks["arena_id"] || fmt.Sprint(c.get(path)["same_battle"]) != "[]" {
		t.Fatalf("%.600v", c.get(path))
	}
	for query, want := range map[string]string{"": "wot 1 05_prohorovka", "?game=wotb": "wotb 1 wotb_simulated"} {
		for _, route := range []string{"/players/South_06", "/players/South_06/progress", "/clans/DEMO"} {
			sum := c.get(route + query)
			if got := fmt.Sprint(sum["game"], " ", sum["overall"].(object)["battles"], " ", objects(sum["by_map"])[0]["key"]); got != want {
				t.Errorf("%s%s: got %s, want %s", route, query, got, want)
			}
		}
		if lineups := c.get("/clans/DEMO/lineups" + query); lineups["total"] != 1.0 {
			t.Errorf("line-ups%s: %v battles", query, lineups["total"])
		}
	}
	if recorders := c.items("/recorders"); len(recorders) != 2 {
		t.Errorf("recorders: %v", recorders)
	}
}

func TestBlitzWorksWhereTanksDo(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, _ := c.upload(demoOf("wotb")())
	placed := func() int { return strings.Count(fmt.Sprint(c.get(path+"/state?t=12&merged=true")), " x:") }
	if placed() != 15 {
		t.Fatalf("one replay places %d tanks at the start", placed())
	}
	c.do("POST", "/api/v1/games/wotb/demo?seat=17", nil)
	c.eventually("the enemy's replay to place their team", func() bool { return placed() == 30 })
	for route, holds := range map[string]string{
		path + "/analysis": "fights:[map[", path + "/results": "damageDealt", path + "/shots": "outcome:ricochet", "/maps/wotb_simulated/heatmap": "battles:1",
	} {
		if got := fmt.Sprint(c.get(route)); !strings.Contains(got, holds) {
			t.Errorf("%s has no %q: %.200s", route, holds, got)
		}
	}
}
