package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"nhooyr.io/websocket"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/ingest"
	"hindsight/server/internal/playback"
	"hindsight/store"
)

const (
	// commandBacklog is how many commands are read ahead of the player.
	commandBacklog = 64
	// A stream holds its buffers, and the entities in four forms: now, as last sent, as a message and queued.
	streamMemory, copiesOfMessage = 32 << 10, 4
)

// stream plays a recording over a WebSocket.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, rec recording) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return timeline.Refuse(timeline.ErrInvalid, "This route is a WebSocket. A reverse proxy must pass the Upgrade and Connection headers on.")
	}
	select {
	case s.sockets <- struct{}{}:
		defer func() { <-s.sockets }()
	default:
		return timeline.Refuse(ingest.ErrBusy, "%d viewers are connected (--max-sockets). Try again in a moment.", s.config.MaxSockets)
	}
	rd := readOf(r.Context())
	holdFor := func(messageSize int64) error {
		return rd.hold(context.Background(), s.limiter.streams, streamMemory+copiesOfMessage*messageSize, 0)
	}
	// The last state stands for the messages to come, while a refusal can still be a 503.
	size, known := s.limiter.streamSizes.Get(rec.id)
	if !known {
		last, err := rec.Seek(r.Context(), rec.End)
		if err != nil {
			return err
		}
		size = int64(len(last.AppendKey(nil)))
		s.limiter.streamSizes.Add(rec.id, size)
	}
	if err := holdFor(size); err != nil {
		return err
	}
	// Authorised again, so that a session which has just ended cannot leave a socket unwatched.
	cookie, signedIn := s.sessionOf(r)
	if err := s.authorise(r); err != nil {
		return err
	}
	conn, err := acceptSocket(w, r, s.config.Timeout)
	if err != nil {
		return nil //nolint:nilerr // acceptSocket has answered
	}
	defer conn.CloseNow() //nolint:errcheck // fails once closed

	// A cancelled context closes the socket, so only the end of the stream or a
	// stalled client cancels one; a seek never does.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stopCloseOnShutdown := context.AfterFunc(s.closing, func() { _ = conn.Close(websocket.StatusGoingAway, "the server is stopping") })
	defer stopCloseOnShutdown()
	if signedIn && !s.hasBearerToken(r) {
		go func() {
			if s.sessions.waitForEnd(cookie, ctx.Done()) {
				_ = conn.Close(websocket.StatusPolicyViolation, "signed out")
			}
		}()
	}
	commands := make(chan playback.Command, commandBacklog)
	go func() { defer cancel(); conn.read(ctx, commands) }()
	go func() { defer cancel(); conn.keepAlive(ctx) }()

	player := playback.New(rec.Recording, func(message []byte) error {
		if err := holdFor(int64(len(message))); err != nil {
			return err
		}
		return conn.write(ctx, message)
	})
	if err := play(ctx, player, commands); errors.Is(err, ingest.ErrBusy) {
		_ = conn.Close(websocket.StatusTryAgainLater, "streams are using all their memory (--max-read-memory)")
	} else if errors.Is(err, store.ErrNoDecoding) {
		_ = conn.Close(websocket.StatusServiceRestart, "the replay was deleted or decoded again")
	} else {
		slog.Debug("stream ended", "error", err)
	}
	return nil
}

// play feeds the player commands and ticks until something fails.
func play(ctx context.Context, player *playback.Player, commands <-chan playback.Command) (err error) {
	ticker := time.NewTicker(playback.Interval)
	defer ticker.Stop()
	for err == nil {
		var ticks <-chan time.Time
		if player.Playing() {
			ticks = ticker.C
		}
		select {
		case first := <-commands:
			arrived := []playback.Command{first}
			for range len(commands) {
				arrived = append(arrived, <-commands)
			}
			err = player.Handle(ctx, time.Now(), arrived...)
		case <-ticks:
			err = player.Tick(ctx, time.Now())
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}
