package server_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hindsight/server"
)

func TestReadingOneReplay(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, replay := c.upload(shortBattle(3000))
	recorder := fmt.Sprintf("%.0f", replay["recorder"])

	t.Run("packets by number, name, cursor and offset agree", func(t *testing.T) {
		filter := "&entity=" + recorder + "&from=40&to=50"
		paged := c.items(path + "/packets?limit=7&type=0x0a" + filter)
		if len(paged) < 50 || !reflect.DeepEqual(paged, c.items(path+"/packets?type=position"+filter)) ||
			!reflect.DeepEqual(paged[20:], c.items(path+"/packets?limit=9&type=010&offset=20"+filter)) ||
			c.get(path + "/packet-counts?type=10" + filter)["total"] != float64(len(paged)) {
			t.Fatalf("they differ; paging gave %d", len(paged))
		}
		if exact := c.items(fmt.Sprint(path, "/packets?type=10&entity=", recorder, "&from=", paged[3]["t"], "&to=", paged[3]["t"])); !reflect.DeepEqual(exact, paged[3:4]) {
			t.Errorf("from and to must include their bound, got %v", exact)
		}
		if points := objects(c.get(path + "/tracks/" + recorder + "?from=40&to=50")["points"]); len(points) != len(paged) {
			t.Errorf("%d points for %d position packets", len(points), len(paged))
		}
	})

	t.Run("events page in order, and export the same", func(t *testing.T) {
		events := c.items(path + "/events?limit=3&kind=shot,chat")
		byTime := func(a, b object) int { return int(1000 * (a["t"].(float64) - b["t"].(float64))) }
		if len(events) < 7 || !slices.IsSortedFunc(events, byTime) || !reflect.DeepEqual(events, c.items(path+"/events?limit=1000&kind=shot&kind=chat")) {
			t.Fatalf("got %v", events)
		}
		rows := must(csv.NewReader(bytes.NewReader(c.call(200, "GET", path+"/export/events.csv?kind=shot,chat", "").body)).ReadAll())
		lines := bytes.Count(c.call(200, "GET", path+"/export/events.jsonl?kind=shot,chat", "").body, []byte("\n"))
		if len(rows) != len(events)+1 || lines != len(events) || rows[1][0] != fmt.Sprint(events[0]["t"]) {
			t.Errorf("%d events, %d rows, %d lines", len(events), len(rows), lines)
		}
	})

	t.Run("shots export as they are listed", func(t *testing.T) {
		demo, battle := c.upload(wotDemo())
		victim := byID(battle["players"])[c.items(demo + "/events?kind=kill")[9]["target"]]
		tank := fmt.Sprintf("%.0f", victim["id"])
		shots, fired, taken := c.items(demo+"/shots?entity="+tank), c.items(demo+"/shots?actor="+tank), c.items(demo+"/shots?target="+tank)
		rows := must(csv.NewReader(bytes.NewReader(c.call(200, "GET", demo+"/export/shots.csv?entity="+tank, "").body)).ReadAll())
		lines := bytes.Count(c.call(200, "GET", demo+"/export/shots.jsonl?entity="+tank, "").body, []byte("\n"))
		if len(fired) == 0 || len(taken) == 0 || len(shots) != len(fired)+len(taken) || len(rows) != len(shots)+1 || lines != len(shots) {
			t.Fatalf("%d fired, %d taken, %d shots, %d rows, %d lines", len(fired), len(taken), len(shots), len(rows), lines)
		}
		if pierced := c.items(demo + "/shots?outcome=penetration&actor=" + tank); float64(len(pierced)) != victim["result"].(object)["penetrations"] {
			t.Errorf("%d penetrations, and the results %v", len(pierced), victim["result"])
		}
		for i, shot := range shots {
			for _, column := range []string{"t", "outcome", "damage", "range", "part", "side"} {
				if got, want := rows[i+1][slices.Index(rows[0], column)], fmt.Sprint(cmp.Or(shot[column], any(""))); got != want {
					t.Errorf("shot %d has %s %q, want %q", i, column, got, want)
				}
			}
		}
	})

	t.Run("the standalone file has a row for each packet", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "replay.sqlite")
		must(0, os.WriteFile(file, c.call(200, "GET", path+"/export/replay.sqlite", "").body, 0o600))
		db := must(sql.Open("sqlite3", file))
		defer db.Close()
		var packets, players float64
		var payload string
		must(0, db.QueryRow(`SELECT count(payload), (SELECT count(*) FROM players), (SELECT lower(hex(payload)) FROM packets WHERE seq = 500) FROM packets`).Scan(&packets, &players, &payload))
		if packets != replay["packet_count"] || int(players) != len(objects(replay["players"])) || players == 0 || payload != c.get(path + "/packets/500")["payload"] {
			t.Errorf("%v packets, %v players, payload %s", packets, players, payload)
		}
	})

	t.Run("a bad request names its parameter", func(t *testing.T) {
		for request, word := range map[string]string{
			path + "/packets?from=soon": "from", path + "/packets?cursor=%00": "cursor", path + "/packets?limit=1001": "limit",
			path + "/packets?type=-1": "type", path + "/packets?entity=1;type=2": "query", path + "/packets/x": "seq",
			path + "/events?cursor=!": "cursor", path + "/state?t=NaN": "t is", path + "/export/events.csv?to=x": "to is",
			path + "/stream": "WebSocket", "/replays?sort=luck": "sort", "/replays?cursor=e30": "cursor",
			"/replays?game=WOT": "game", "/replays?tag=a&tag=b": "only once",
			"/replays?cursor=" + c.get(path + "/events?limit=1")["next_cursor"].(string): "cursor",
			"/replays?outcome=glory": "outcome", "/replays?date_from=1/2/2024": "date_from",
		} {
			if detail := c.call(400, "GET", request, "").json()["detail"].(string); !strings.Contains(detail, word) {
				t.Errorf("%s: %s", request, detail)
			}
		}
		for _, missing := range []string{"/nothing", "/replays/nothing", path + "/packets/99999999", path + "/tree", path + "/export/x.csv", "/players/nobody", "/maps/none/ground"} {
			c.call(404, "GET", missing, "")
		}
	})

	t.Run("notes keep what a change leaves out", func(t *testing.T) {
		c.call(200, "PATCH", path, `{"title": "<b>", "tags": ["b", "a"]}`)
		if got := c.call(200, "PATCH", path, `{"title": "new"}`).json(); got["title"] != "new" || fmt.Sprint(got["tags"]) != "[b a]" {
			t.Errorf("got %v and %v", got["title"], got["tags"])
		}
		c.call(201, "POST", path+"/bookmarks", `{"t": 9.5, "drawings": [{"tool": "arrow", "colour": "#ffcc00", "points": [[0, 0], [1, 2]]}]}`)
		if got := c.call(200, "PATCH", path+"/bookmarks/1", `{"note": "flank"}`).json(); got["t"] != 9.5 || len(objects(got["drawings"])) != 1 {
			t.Errorf("got %v", got)
		}
		for _, bad := range []string{`{}`, `{"t": "x"}`, `{"t": -1e300}`, `{"t": 1, "drawings": [{"tool": "pen", "colour": "url(x)", "points": [[0, 0], [1, 2]]}]}`} {
			c.call(400, "POST", path+"/bookmarks", bad)
		}
		c.call(400, "PATCH", path, `{"title": "`+strings.Repeat("я", 201)+`"}`)
		c.call(404, "DELETE", path+"/bookmarks/2", "")
	})
}
