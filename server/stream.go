package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"hindsight/server/internal/busy"
	"hindsight/server/internal/playback"
	"hindsight/server/internal/source"
	"hindsight/store"
)

const (
	// commandBacklog is how many commands are read ahead of the player.
	commandBacklog = 64
	// A stream holds its buffers, and the entities in four forms: now, as last sent, as a message and queued.
	streamMemory, copiesOfMessage = 32 << 10, 4
)

// stream plays a recording over a WebSocket.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, src source.Source) error {
	release, err := s.admitSocket(r)
	if err != nil {
		return err
	}
	defer release()
	if err := s.admitStream(r, src); err != nil {
		return err
	}
	return s.serveSocket(w, r, func(ctx context.Context, conn *socket, onMessage func(func([]byte))) {
		commands := make(chan playback.Command, commandBacklog)
		onMessage(func(message []byte) {
			select {
			case commands <- playback.Parse(message):
			case <-ctx.Done():
			}
		})
		player := playback.New(src, func(message []byte) error {
			if err := holdForStream(r, int64(len(message))); err != nil {
				return err
			}
			return conn.write(ctx, message)
		})
		if err := play(ctx, player, commands); errors.Is(err, busy.Err) {
			_ = conn.Close(closeBusy, "streams are using all their memory (--max-read-memory)")
		} else if errors.Is(err, store.ErrNoDecoding) {
			_ = conn.Close(closeChanged, "the replay was deleted, or decoded or merged again")
		} else {
			slog.Debug("stream ended", "error", err)
		}
	})
}

// admitStream takes the stream's memory while a refusal can still be a 503. The last state stands for the messages to come.
func (s *Server) admitStream(r *http.Request, src source.Source) error {
	size, known := s.limiter.streamSizes.Get(pathParam(r, "id"))
	if !known {
		_, end := src.Span()
		last, err := src.Seek(r.Context(), end)
		if err != nil {
			return err
		}
		size = int64(len(last.AppendKey(nil)))
		s.limiter.streamSizes.Add(pathParam(r, "id"), size)
	}
	return holdForStream(r, size)
}

func holdForStream(r *http.Request, messageSize int64) error {
	rd := readOf(r.Context())
	return rd.hold(context.Background(), rd.limiter.streams, streamMemory+copiesOfMessage*messageSize, 0)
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
