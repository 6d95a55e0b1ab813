package server_test

import (
	"archive/zip"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hindsight/server"
)

// Each archive in testdata is a data folder that a release wrote, and is never
// regenerated. It holds the start of both demos, with notes and a map's picture.
func TestReleasedLibrariesOpenWhole(t *testing.T) {
	t.Parallel()
	archives := must(filepath.Glob("testdata/library-*.zip"))
	if len(archives) == 0 {
		t.Fatal("there is no released library to open")
	}
	for _, name := range archives {
		archive, dataDir := must(zip.OpenReader(name)), t.TempDir()
		must(0, os.CopyFS(dataDir, archive))
		must(0, archive.Close())
		// What was stored must be readable as it is, without being decoded again.
		db := must(sql.Open("sqlite3", filepath.Join(dataDir, "hindsight.db")))
		must(db.Exec(`UPDATE replays SET tried_revision = 1000000`))
		must(0, db.Close())
		c := start(t, server.Config{DataDir: dataDir})
		for _, want := range []struct {
			game    string
			packets float64
			players int
			view    string
			holds   string
		}{
			{"wot", 8905, 30, "/packets/5000", "name:position"},
			{"aoe2", 457, 4, "/tree?t=20&path=world.players.1&depth=1", "name:Sim Alpha"},
		} {
			replay := c.items("/replays?tag=RELEASED&q=заметка&game=" + want.game)[0]
			path := "/replays/" + replay["id"].(string)
			file := c.call(200, "GET", path+"/file", "").body
			if fmt.Sprintf("%x", sha256.Sum256(file)) != replay["sha256"] || replay["title"] != "Kept" || len(objects(replay["players"])) != want.players {
				t.Errorf("%s: the replay is %.500v", name, replay)
			}
			for route, holds := range map[string]string{
				want.view:        want.holds,
				"/packet-counts": fmt.Sprint("total:", want.packets),
				"/state?t=20":    "alive:true",
				"/events":        "kind:chat",
				"/report":        "assigned:true",
				"/bookmarks":     "drawings:[map[colour:#ffcc00 points:[[1 2] [3 4]] tool:arrow]]",
			} {
				if got := fmt.Sprint(c.get(path + route)); !strings.Contains(got, holds) {
					t.Errorf("%s: %s %s has no %q: %.300s", name, want.game, route, holds, got)
				}
			}
		}
		ground := c.call(200, "GET", "/maps/05_prohorovka/ground", "")
		if ground.header.Get("Hindsight-Ground") != "picture" || total(c.get("/maps/05_prohorovka/heatmap")) == 0 {
			t.Errorf("%s: the map's picture or its sampled positions are lost", name)
		}
	}
}
