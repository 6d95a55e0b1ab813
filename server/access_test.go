package server_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"hindsight/server"
)

func TestOtherWebsitesAreRefused(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{NoToken: true, Hosts: []string{"replays.example", "", " ", "http://plain.example", "ported.example:8443"}})
	for _, request := range []struct {
		status  int
		headers []string
	}{
		{200, nil},
		{200, []string{"Origin", c.url}},
		{200, []string{"Host", "localhost:1", "Origin", "http://localhost:1"}},
		{200, []string{"Host", "replays.example", "Origin", "https://replays.example"}},
		{200, []string{"Origin", "https://replays.example"}},
		{200, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}},
		{403, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script"}},
		{403, []string{"Origin", "https://other.example"}},
		{403, []string{"Origin", "http://127.0.0.1:1"}},
		{403, []string{"Origin", "null"}},
		{403, []string{"Origin", "file://"}},
		{403, []string{"Origin", "http://"}},
		{403, []string{"Origin", "replays.example"}},
		// Another port of an allowed host.
		{403, []string{"Host", "replays.example:8080", "Origin", "http://replays.example"}},
		{403, []string{"Host", "replays.example:8080", "Origin", "https://replays.example"}},
		{403, []string{"Host", "replays.example:8080", "Origin", "http://replays.example:3000"}},
		{403, []string{"Host", "replays.example", "Origin", "http://replays.example", "X-Forwarded-Proto", "https"}},
		{403, []string{"Origin", "http://replays.example"}},
		{403, []string{"Origin", "https://replays.example", "Sec-Fetch-Site", "cross-site"}},
		{403, []string{"Origin", "https://ported.example"}},
		// Proxies that change Host.
		{200, []string{"Host", "replays.example:443", "Origin", "https://replays.example"}},
		{200, []string{"Origin", "http://replays.example", "X-Forwarded-Host", "replays.example"}},
		{200, []string{"Origin", "http://plain.example"}},
		{200, []string{"Host", "ported.example", "Origin", "https://ported.example:8443"}},
		{403, []string{"Host", "other.example", "Origin", "http://other.example"}},
		{403, []string{"Host", "localhost.other.example"}},
	} {
		if r := c.do("GET", "/api/v1/replays", nil, request.headers...); r.status != request.status {
			t.Errorf("%v: %d, want %d", request.headers, r.status, request.status)
		}
	}
	upload := c.do("POST", "/api/v1/replays", shortBattle(0), "Origin", "https://other.example")
	stream := c.do("GET", "/api/v1/replays/x/stream", nil, "Origin", "https://other.example", "Upgrade", "websocket")
	if upload.status != 403 || stream.status != 403 {
		t.Errorf("another site's upload got %d and its stream %d", upload.status, stream.status)
	}
}

func TestTheToken(t *testing.T) {
	t.Parallel()
	for _, publicRead := range []bool{false, true} {
		c := start(t, server.Config{Token: "correct horse", PublicRead: publicRead})
		c.call(401, "POST", "/session", `{"token": "wrong"}`)
		cookie := must(http.ParseSetCookie(c.call(200, "POST", "/session", `{"token": "correct horse"}`).header.Get("Set-Cookie")))
		if !cookie.HttpOnly || strings.Contains(cookie.Value, "horse") {
			t.Errorf("the cookie is %v", cookie)
		}
		for header, known := range map[[2]string]bool{
			{"Authorization", "Bearer correct horse"}: true, {"Cookie", cookie.Name + "=" + cookie.Value}: true,
			{"Authorization", "Bearer wrong"}: false, {"Authorization", "Bearer"}: false, {"Cookie", cookie.Name + "="}: false,
		} {
			for _, path := range []string{"/api/v1/replays", "/metrics", "/"} {
				if r := c.do("GET", path, nil, header[:]...); (r.status == 200) != (known || publicRead) {
					t.Errorf("reading %s with %v: %d", path, header, r.status)
				}
			}
			if r := c.do("DELETE", "/api/v1/replays/x", nil, header[:]...); (r.status != 401) != known {
				t.Errorf("writing with %v: %d", header, r.status)
			}
		}
		if c.do("GET", "/healthz", nil).status != 200 || c.do("GET", "/sign-in", nil).status != 200 {
			t.Error("the health check and the sign-in page must be open")
		}
	}
}

func TestAStalledUploadIsCutOff(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{Timeout: 300 * time.Millisecond})
	conn := must(net.Dial("tcp", strings.TrimPrefix(c.url, "http://")))
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/v1/replays HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n%s", shortBattle(0))
	if answer := string(must(io.ReadAll(bufio.NewReader(conn)))); !strings.HasPrefix(answer, "HTTP/1.1 408") || len(c.items("/replays?")) > 0 {
		t.Errorf("got %s", answer)
	}
}

func TestStaticFilesAreBundledCompressedAndValidated(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	first := c.do("GET", "/static/common/api.js", nil, "Accept-Encoding", "gzip")
	again := c.do("GET", "/static/common/api.js", nil, "If-None-Match", first.header.Get("ETag"))
	if first.header.Get("Content-Encoding") != "gzip" || again.status != 304 {
		t.Errorf("first %v, again %d", first.header, again.status)
	}
	// A page's script has its modules in it, but for the catalogue and the video library.
	imports := regexp.MustCompile(`(?m)(?:^import .* from |await import\()"(.*?)"`).FindAllSubmatch(c.do("GET", "/static/viewer/main.js", nil).body, -1)
	if len(imports) != 2 || string(imports[0][1]) != "/static/locale/words.json" || string(imports[1][1]) != "/static/vendor/mediabunny.js" {
		t.Errorf("the viewer imports %q", imports)
	}
	if styles := c.do("GET", "/static/viewer/viewer.css", nil).body; bytes.Contains(styles, []byte("@import")) || !bytes.Contains(styles, []byte(".roster")) {
		t.Error("the viewer's style sheets are not one file")
	}
	for _, missing := range []string{"none.js", "viewer", "viewer/../../web.go"} {
		if status := c.do("GET", "/static/"+missing, nil).status; status != 404 {
			t.Errorf("%s: %d", missing, status)
		}
	}
	if policy := c.do("GET", "/", nil).header.Get("Content-Security-Policy"); !strings.Contains(policy, "script-src 'self';") {
		t.Errorf("the policy is %q", policy)
	}
	if metrics := string(c.do("GET", "/metrics", nil).body); !strings.Contains(metrics, `hindsight_request_seconds_count{route="GET /static/*",status="304"} 1`) {
		t.Error("the metrics did not count the request")
	}
}

func TestAProxyNeedsATokenOrTheOwnersWord(t *testing.T) {
	t.Parallel()
	for want, config := range map[int]server.Config{403: {}, 200: {NoToken: true}, 401: {Token: hostToken}} {
		c := start(t, config)
		for _, header := range []string{"X-Forwarded-For", "Forwarded", "X-Real-IP"} {
			if r := c.do("GET", "/api/v1/replays", nil, header, "192.0.2.1"); r.status != want || want == 403 && !strings.Contains(string(r.body), "--token") {
				t.Errorf("%+v with %s: %d %s", config, header, r.status, r.body)
			}
		}
	}
}
