package server_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"hindsight/server"
)

func arrow(key string) string {
	return fmt.Sprintf(`{"tool": "arrow", "colour": "#ffcc00", "points": [[0, 0], [1, 2]], "key": %q}`, key)
}

// callIf is call with If-Match.
func (c *client) callIf(status int, method, path, body, etag string) {
	c.Helper()
	if r := c.do(method, "/api/v1"+path, []byte(body), "If-Match", etag); r.status != status {
		c.Fatalf("%s %s %s: %d %.300s, want %d", method, path, body, r.status, r.body, status)
	}
}

func TestDrawingsAreAddedAndRemovedOneByOne(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, _ := c.upload(shortBattle(0))
	for range 2 {
		c.call(201, "POST", path+"/bookmarks", `{"t": 1, "key": "once"}`)
	}
	drawings := path + "/bookmarks/1/drawings"
	var people sync.WaitGroup
	for i := range 20 {
		people.Go(func() { c.call(201, "POST", drawings, arrow(fmt.Sprint("k", i/2))) })
	}
	people.Wait()
	c.call(200, "DELETE", drawings+"/k3", "")
	c.call(200, "DELETE", drawings+"/k3", "")
	all := c.items(path + "/bookmarks?")
	if len(all) != 1 || len(objects(all[0]["drawings"])) != 9 || strings.Contains(fmt.Sprint(all), "key:k3") {
		t.Fatalf("got %v, want one bookmark with each drawing once, and no k3", all)
	}

	c.call(400, "POST", drawings, arrow("a/b"))
	c.call(400, "POST", drawings, `{"tool": "pen"}`)
	c.call(404, "POST", path+"/bookmarks/99/drawings", arrow(""))
	c.call(200, "PATCH", path+"/bookmarks/1", `{"drawings": [`+strings.Repeat(arrow("")+",", 198)+arrow("")+`]}`)
	c.call(201, "POST", drawings, arrow(""))
	c.call(400, "POST", drawings, arrow(""))
}

func TestIfMatchGuardsOnlyWhatIsOverwritten(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, _ := c.upload(shortBattle(0))
	one := path + "/bookmarks/1"
	old := c.call(201, "POST", path+"/bookmarks", `{"t": 1.234}`).header.Get("ETag")
	listed := c.call(200, "GET", path+"/bookmarks", "").header.Get("ETag")
	poll := func() int { return c.do("GET", "/api/v1"+path+"/bookmarks", nil, "If-None-Match", listed).status }
	if status := poll(); status != 304 {
		t.Errorf("an unchanged list answers %d", status)
	}

	c.call(201, "POST", one+"/drawings", arrow(""))
	if status := poll(); status != 200 {
		t.Errorf("a changed list answers %d", status)
	}
	c.callIf(412, "PATCH", one, `{"drawings": []}`, old)
	c.callIf(412, "DELETE", one, "", old)
	c.callIf(412, "PATCH", one, `{"note": "x"}`, `"nonsense"`)
	var people sync.WaitGroup
	var winners atomic.Int32
	for i := range 8 {
		people.Go(func() {
			if c.do("PATCH", "/api/v1"+one, fmt.Appendf(nil, `{"note": "%d"}`, i), "If-Match", old).status == 200 {
				winners.Add(1)
			}
		})
	}
	if people.Wait(); winners.Load() != 1 {
		t.Errorf("%d notes were written over one version", winners.Load())
	}
	c.callIf(200, "PATCH", one, `{"note": "any"}`, "*")
	c.call(200, "PATCH", one, `{"note": "unconditional"}`)
	now := c.items(path + "/bookmarks?")[0]
	if now["t"] != 1.234 || now["note"] != "unconditional" || len(objects(now["drawings"])) != 1 {
		t.Errorf("got %v", now)
	}
	c.callIf(204, "DELETE", one, "", old+", W/"+now["etag"].(string))

	old = c.call(200, "GET", path, "").header.Get("ETag")
	c.callIf(200, "PATCH", path, `{"title": "first"}`, old)
	c.callIf(412, "PATCH", path, `{"title": "second", "tags": ["lost"]}`, old)
	c.callIf(200, "PATCH", path, `{"tags": ["kept"]}`, old)
	c.callIf(412, "PATCH", path, `{"tags": []}`, old)
	if got := c.get(path); got["title"] != "first" || fmt.Sprint(got["tags"]) != "[kept]" {
		t.Errorf("got %v and %v", got["title"], got["tags"])
	}
}
