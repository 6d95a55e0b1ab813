package server

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"time"

	"hindsight/decoder/timeline"
)

// timeOutStalls cuts off a client that stops sending or reading. The deadline
// moves with each step, so a large file may take as long as it needs.
func (s *Server) timeOutStalls(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pace := deadlines{http.NewResponseController(w), s.config.Timeout}
		if r.ContentLength != 0 {
			_ = pace.SetReadDeadline(pace.next())
			r = r.WithContext(r.Context()) // a copy: net/http must still see the body that it made
			r.Body = &pacedBody{ReadCloser: r.Body, deadlines: pace}
		}
		next.ServeHTTP(pacedResponse{w, pace}, r)
	})
}

type deadlines struct {
	*http.ResponseController
	timeout time.Duration
}

func (d deadlines) next() time.Time { return time.Now().Add(d.timeout) }

type pacedBody struct {
	io.ReadCloser
	deadlines deadlines
	begun     bool
	end       error
}

func (b *pacedBody) Read(p []byte) (n int, err error) {
	if b.end != nil {
		return 0, b.end
	}
	b.begun = true
	_ = b.deadlines.SetReadDeadline(b.deadlines.next())
	n, b.end = b.ReadCloser.Read(p)
	switch {
	case errors.Is(b.end, os.ErrDeadlineExceeded):
		b.end = timeline.Refuse(errStalled, "Nothing arrived for %v (--timeout), so nothing was stored. Send it again.", b.deadlines.timeout)
	case b.end != nil && !errors.Is(b.end, io.EOF):
		b.end = errBrokenOff
	}
	return n, b.end
}

var errBrokenOff = timeline.Refuse(timeline.ErrInvalid, "The request broke off before its end, so nothing was stored. Send it again.")

// drainBody reads what is left of a refused request of ordinary size. Most
// clients send all before they listen, and would otherwise see a reset
// connection in place of the reason.
func drainBody(r *http.Request) {
	const ordinary = 64 << 20
	body, ok := r.Body.(*pacedBody)
	if ok && r.ContentLength <= ordinary && (body.begun || r.Header.Get("Expect") == "") {
		_, _ = io.CopyN(io.Discard, body, ordinary)
	}
}

type pacedResponse struct {
	http.ResponseWriter
	deadlines deadlines
}

func (w pacedResponse) Write(p []byte) (written int, err error) {
	for part := range slices.Chunk(p, 256<<10) {
		_ = w.deadlines.SetWriteDeadline(w.deadlines.next())
		n, err := w.ResponseWriter.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Hijack hands the connection to a WebSocket, which keeps its own deadlines.
func (w pacedResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) { return w.deadlines.Hijack() }
