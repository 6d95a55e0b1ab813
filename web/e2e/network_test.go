package e2e

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// fault stands between the browser and the server, which is next.
type fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// network is one person's way to a site. Its faults hit only the browser, so a test can still read the server.
type network struct {
	*site
	fault   atomic.Pointer[fault]
	sockets sync.Map
}

func (s *site) network() *network {
	target, err := url.Parse(s.URL)
	must(s.t, err)
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { // it stands for a network, so it adds no header
		r.SetURL(target)
		r.Out.Host = r.In.Host
	}}
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	n := &network{}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f := n.fault.Load(); f != nil && strings.Contains(r.UserAgent(), "Chrome") {
			(*f)(w, r, proxy)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	front.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			n.sockets.Store(conn, true)
		}
	}
	front.Start()
	n.site = &site{Server: front, t: s.t, token: s.token}
	s.t.Cleanup(func() {
		n.cutSockets()
		front.CloseClientConnections()
		front.Close()
	})
	return n
}

// view is site.view for a tab in which requests are expected to fail.
func (n *network) view(id, query string) *viewer {
	n.t.Helper()
	v := n.site.view(id, query)
	v.allow("Failed to load resource", "WebSocket")
	return v
}

func (n *network) set(f fault) { n.fault.Store(&f) }

func (n *network) mend() { n.fault.Store(nil) }

func (n *network) cutSockets() {
	for conn := range n.sockets.Range {
		_ = conn.(net.Conn).Close()
	}
}

// drop breaks the stream and every request. It notes their paths.
func (n *network) drop() (paths *sync.Map) {
	paths = &sync.Map{}
	n.set(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		paths.Store(r.URL.Path, true)
		panic(http.ErrAbortHandler)
	})
	n.cutSockets()
	return paths
}

// dropWrites lets a page load and poll, but breaks all that it sends.
func (n *network) dropWrites() {
	n.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodGet {
			panic(http.ErrAbortHandler)
		}
		next.ServeHTTP(w, r)
	})
}

// loseAnswers lets the server do each write, and breaks the connection in place of the answer. It counts them.
func (n *network) loseAnswers() *atomic.Int32 {
	var lost atomic.Int32
	n.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodGet {
			next.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(httptest.NewRecorder(), r)
		lost.Add(1)
		panic(http.ErrAbortHandler)
	})
	return &lost
}

// freeze holds every new request, with its connection open, until thaw is called.
func (n *network) freeze() (thaw func()) {
	thawed := make(chan struct{})
	n.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		<-thawed
		next.ServeHTTP(w, r)
	})
	thaw = sync.OnceFunc(func() { close(thawed) })
	n.t.Cleanup(thaw)
	return thaw
}

func (n *network) delay(latency time.Duration) {
	n.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(latency)
		next.ServeHTTP(w, r)
	})
}

// answer replaces the answer of the route that ends in suffix.
func (n *network) answer(suffix string, status int, header http.Header, body string) {
	n.set(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !strings.HasSuffix(r.URL.Path, suffix) {
			next.ServeHTTP(w, r)
			return
		}
		for name, values := range header {
			w.Header()[name] = values
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}
