package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hindsight/decoder/samples"
	"hindsight/server"
)

// site is a server with a library of its own.
type site struct {
	*httptest.Server
	t     testing.TB
	token string
	// restart stops the server, calls meanwhile, and starts it again at the same address.
	restart func(meanwhile func())
	// realGround has the server find or draw the maps' pictures.
	realGround atomic.Bool
}

func newSite(t testing.TB) *site {
	t.Helper()
	return newSiteWith(t, server.Config{}, nil)
}

// plainGround is a map's picture for the tests that do not look at it. A relief would be a third of their time.
var plainGround = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 16, 16)))
	return file.Bytes()
})

// newSiteWith serves config from a fresh data folder, unless it names one. A proxy, if given, sees each request first.
func newSiteWith(t testing.TB, config server.Config, proxy func(next http.Handler) http.Handler) *site {
	t.Helper()
	needChromium(t)
	config.DataDir = cmp.Or(config.DataDir, t.TempDir())
	if config.HomeDir != "" {
		config.Poll = 200 * time.Millisecond
	}
	var running atomic.Pointer[server.Server]
	open := func() {
		hindsight, err := server.Open(config)
		must(t, err)
		running.Store(hindsight)
	}
	open()
	s := &site{t: t, token: config.Token}
	var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hindsight := running.Load()
		if hindsight == nil {
			panic(http.ErrAbortHandler)
		}
		if strings.HasSuffix(r.URL.Path, "/ground") && !s.realGround.Load() {
			w.Header().Set("Hindsight-Ground", "folder")
			_, _ = w.Write(plainGround())
			return
		}
		hindsight.ServeHTTP(w, r)
	})
	if proxy != nil {
		handler = proxy(handler)
	}
	s.Server = httptest.NewServer(handler)
	s.restart = func(meanwhile func()) {
		must(t, running.Swap(nil).Close())
		meanwhile()
		open()
	}
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
		if hindsight := running.Load(); hindsight != nil {
			hindsight.Close()
		}
	})
	return s
}

// call sends body to an API route, which must succeed, and decodes the answer into result unless that is nil.
func (s *site) call(method, route, contentType string, body []byte, result any) {
	s.t.Helper()
	request, err := http.NewRequest(method, s.URL+"/api/v1"+route, bytes.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", contentType)
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := s.Client().Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && result != nil {
		err = json.Unmarshal(answer, result)
	}
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		s.t.Fatalf("%s %s: %s %.300s (%v)", method, route, response.Status, answer, err)
	}
}

// get reads an API route, such as "/replays", into result.
func (s *site) get(route string, result any) {
	s.t.Helper()
	s.call(http.MethodGet, route, "", nil, result)
}

// send gives body as JSON to an API route.
func (s *site) send(method, route string, body any) {
	s.t.Helper()
	data, err := json.Marshal(body)
	if err != nil {
		s.t.Fatal(err)
	}
	s.call(method, route, "application/json", data, nil)
}

// upload adds a file to the library, and returns its id once it is decoded.
func (s *site) upload(name string, data []byte) string {
	s.t.Helper()
	return s.add("/replays?name="+url.QueryEscape(name), data)
}

// uploadSample uploads a shared replay, such as "wot/1.26.1_poland.wotreplay".
func (s *site) uploadSample(name string) string {
	s.t.Helper()
	return s.upload(path.Base(name), samples.Read(s.t, "replays/"+name))
}

// demo adds a game's simulated demo.
func (s *site) demo(game string) string {
	s.t.Helper()
	file, err := demos[game]()
	must(s.t, err)
	return s.upload("simulated-demo"+map[string]string{"wot": ".wotreplay", "aoe2": ".frames.gz"}[game], file)
}

func (s *site) add(route string, data []byte) string {
	s.t.Helper()
	var replay struct{ ID, Status string }
	s.call(http.MethodPost, route, "application/octet-stream", data, &replay)
	until(s.t, "the replay is decoded", func() bool {
		s.get("/replays/"+replay.ID, &replay)
		return replay.Status != "decoding"
	})
	return replay.ID
}
