package server

import (
	"context"
	"errors"
	"io"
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
	// maxCommandSize is far above any real command. A longer message gets an error.
	maxCommandSize = 4 << 10
	// commandBacklog is how many commands are read ahead of the player.
	commandBacklog = 64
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
	// The checkOrigin middleware has already run.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // fails once closed

	// A cancelled context closes the socket, so only the end of the stream or a
	// stalled client cancels one; a seek never does.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stopCloseOnShutdown := context.AfterFunc(s.closing, func() { _ = conn.Close(websocket.StatusGoingAway, "the server is stopping") })
	defer stopCloseOnShutdown()
	socket := socket{conn, s.config.Timeout}
	commands := make(chan playback.Command, commandBacklog)
	go func() { defer cancel(); socket.read(ctx, commands) }()
	go func() { defer cancel(); socket.keepAlive(ctx) }()

	player := playback.New(rec.Recording, func(message []byte) error { return socket.write(ctx, message) })
	if err := play(ctx, player, commands); errors.Is(err, store.ErrNoDecoding) {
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

type socket struct {
	conn    *websocket.Conn
	timeout time.Duration
}

func (s socket) read(ctx context.Context, commands chan<- playback.Command) {
	s.conn.SetReadLimit(maxJSONSize)
	for {
		_, reader, err := s.conn.Reader(ctx)
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, maxCommandSize))
		if _, rest := io.Copy(io.Discard, reader); err != nil || rest != nil {
			return
		}
		select {
		case commands <- playback.Parse(message):
		case <-ctx.Done():
			return
		}
	}
}

func (s socket) write(ctx context.Context, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, message)
}

// keepAlive detects a client that is gone, and keeps a proxy from closing a
// paused stream.
func (s socket) keepAlive(ctx context.Context) {
	for err := error(nil); err == nil; {
		select {
		case <-time.After(s.timeout):
			waiting, cancel := context.WithTimeout(ctx, s.timeout)
			err = s.conn.Ping(waiting)
			cancel()
		case <-ctx.Done():
			return
		}
	}
}
