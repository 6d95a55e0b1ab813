package server

import (
	"context"
	"net/http"
	"strings"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/busy"
)

// admitSocket counts a request against --max-sockets, until release is called.
func (s *Server) admitSocket(r *http.Request) (release func(), err error) {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return nil, timeline.Refuse(timeline.ErrInvalid, "This route is a WebSocket. A reverse proxy must pass the Upgrade and Connection headers on.")
	}
	select {
	case s.sockets <- struct{}{}:
		return func() { <-s.sockets }, nil
	default:
		return nil, timeline.Refuse(busy.Err, "%d viewers are connected (--max-sockets). Try again in a moment.", s.config.MaxSockets)
	}
}

// serveSocket accepts a WebSocket and calls run, which calls onMessage once to start reading. The socket
// closes when run returns, the client is gone, the server stops, or the sign-in or share link that opened it ends.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, run func(ctx context.Context, conn *socket, onMessage func(func([]byte)))) error {
	cookie, signedIn := s.sessionOf(r)
	signedIn, isGuest := signedIn && !s.hasBearerToken(r), s.isGuest(r)
	// Authorised again, so that a session which has just ended cannot leave a socket unwatched.
	if err := s.authorise(r); err != nil {
		return err
	}
	conn, err := acceptSocket(w, r, s.config.Timeout)
	if err != nil {
		return nil //nolint:nilerr // acceptSocket has answered
	}
	defer conn.CloseNow() //nolint:errcheck // fails once closed

	// A cancelled context closes the socket, so only the end of run or a stalled client cancels one.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stopCloseOnShutdown := context.AfterFunc(s.closing, func() { _ = conn.Close(closeStopping, "the server is stopping") })
	defer stopCloseOnShutdown()
	if signedIn || isGuest {
		// The request is not to be used after its handler returns.
		token, replay := shareToken(r), pathParam(r, "id")
		go func() {
			hasEnded := func() bool { return signedIn && !s.sessions.has(cookie) || isGuest && !s.isShareOf(ctx, token, replay) }
			if s.sessions.waitUntil(hasEnded, ctx.Done()) {
				_ = conn.Close(closeSignedOut, "signed out")
			}
		}()
	}
	go func() { defer cancel(); conn.keepAlive(ctx) }()
	run(ctx, conn, func(handle func([]byte)) {
		go func() { defer cancel(); conn.read(ctx, handle) }()
	})
	return nil
}
