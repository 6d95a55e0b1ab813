package server_test

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"hindsight/server"
)

// addPlan starts one on a replay's map for its recorder's side, and returns its path.
func (c *client) addPlan(replay object) string {
	c.Helper()
	wanted := object{"map": replay["map"].(object)["key"], "side": replay["subject"].(object)["side"]}
	return "/plans/" + c.call(201, "POST", "/plans", string(must(json.Marshal(wanted)))).json()["id"].(string)
}

func TestAPlanIsComparedWithWhereTheTanksWere(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	replay, fields := c.upload(wotDemo())
	plan, players := c.addPlan(fields), objects(fields["players"])
	own := players[slices.IndexFunc(players, func(p object) bool { return p["id"] == fields["recorder"] })]["team"]
	if enemy := players[slices.IndexFunc(players, func(p object) bool { return p["team"] != own })]; c.get(plan)["enemy_side"] != enemy["side"] {
		t.Errorf("the plan's enemy is not on side %v", enemy["side"])
	}
	players = slices.DeleteFunc(players, func(p object) bool { return p["team"] != own })
	tanks := objects(c.get(fmt.Sprint(replay, "/state?t=", fields["battle_start"].(float64)+20))["entities"])
	token := func(player object, label any, east float64) object {
		tank := tanks[slices.IndexFunc(tanks, func(tank object) bool { return tank["id"] == player["id"] })]
		return object{"tool": "token", "colour": "#00ff00", "label": label, "points": [][]any{{tank["x"].(float64) + east, tank["y"]}}}
	}
	tokens := []object{token(players[0], players[0]["name"], 30), token(players[1], players[1]["name"], 120), token(players[2], "Absent", 0)}
	c.call(201, "POST", plan+"/bookmarks", string(must(json.Marshal(object{"t": 20, "drawings": tokens}))))
	c.call(201, "POST", plan+"/bookmarks", `{"t": 899}`)
	c.call(400, "POST", plan+"/bookmarks", `{"t": 5000}`)

	var got []string
	for _, phase := range c.items(replay + plan) {
		for _, post := range objects(phase["posts"]) {
			got = append(got, fmt.Sprint(post["state"], " ", post["metres"]))
		}
	}
	if want := "in_place 30, off 120, no_tank <nil>, unknown <nil>, unknown <nil>, no_tank <nil>"; strings.Join(got, ", ") != want {
		t.Errorf("the posts are %q, want %q", got, want)
	}
	opposite := c.call(201, "POST", "/plans", fmt.Sprintf(`{"map": "05_prohorovka", "side": %v}`, 3-players[0]["side"].(float64))).json()
	c.call(400, "GET", fmt.Sprint(replay, "/plans/", opposite["id"]), "")
	if c.get("/replays?group=battle")["total"] != 1.0 {
		t.Error("a plan counts as a battle")
	}
}

func TestAPlansLinkOpensThatPlanUntilItIsDeleted(t *testing.T) {
	t.Parallel()
	owner := startClan(t)
	replay, fields := owner.upload(shortBattle(0))
	plan, other := owner.addPlan(fields), owner.addPlan(fields)
	owner.call(201, "POST", plan+"/bookmarks", `{"t": 1}`)
	guest := owner.as(path.Base(owner.call(201, "POST", plan+"/shares", "").json()["url"].(string)))
	guest.get(plan + "/bookmarks")
	for _, closed := range []string{other, replay, "/plans", replay + plan} {
		guest.call(401, "GET", closed, "")
	}
	owner.call(204, "DELETE", plan, "")
	guest.call(401, "GET", plan, "")
	owner.call(204, "DELETE", replay, "")
	owner.call(204, "POST", plan+"/restore", "")
	owner.call(204, "DELETE", "/bin", "")
	if phases := owner.items(plan + "/bookmarks"); len(phases) != 1 {
		t.Errorf("the restored plan has %v", phases)
	}
}
