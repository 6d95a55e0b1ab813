package server

import (
	"context"
	"net/http"

	"hindsight/server/internal/room"
)

const (
	// memberMemory covers a member's buffers and waiting messages.
	memberMemory = 64 << 10
	minKeyLength = 16
)

// joinRoom connects a WebSocket to the replay's room.
func (s *Server) joinRoom(w http.ResponseWriter, r *http.Request, rec recording) error {
	p := newParams(r)
	visitor := room.Visitor{Key: p.text("key"), Name: p.text("name"), CanWrite: s.permissionsOf(r).CanWrite}
	if len(visitor.Key) < minKeyLength {
		p.reject("key", visitor.Key, "a secret of your own choosing, of 16 characters or more")
	}
	if p.err != nil {
		return p.err
	}
	release, err := s.admitSocket(r)
	if err != nil {
		return err
	}
	defer release()
	if err := readOf(r.Context()).hold(r.Context(), s.limiter.streams, memberMemory, 0); err != nil {
		return err
	}
	return s.serveSocket(w, r, func(ctx context.Context, conn *socket, onMessage func(func([]byte))) {
		// A browser cannot read why a handshake was refused, so a full room says so when it closes the socket.
		member, err := s.rooms.Join(ctx, rec.id, visitor)
		if err != nil {
			_, reason := describeError(r, err)
			_ = conn.Close(closeBusy, reason)
			return
		}
		defer s.rooms.Leave(member)
		onMessage(func(message []byte) { member.Handle(ctx, message) })
		for message := member.Next(ctx); message != nil && conn.write(ctx, message) == nil; {
			message = member.Next(ctx)
		}
	})
}
