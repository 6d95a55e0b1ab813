package server_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"hindsight/server"
)

// stream is a WebSocket client from another library than the server's.
type stream struct {
	io.Reader
	io.WriteCloser
}

func (c *client) dial(path string) (stream, error) { return c.dialSocket(path + "/stream") }

// dialSocket sends the bearer token, if one is given.
func (c *client) dialSocket(route string, token ...string) (stream, error) {
	dialer := ws.Dialer{Header: ws.HandshakeHeaderHTTP{}}
	if len(token) > 0 {
		dialer.Header = ws.HandshakeHeaderHTTP{"Authorization": {"Bearer " + token[0]}}
	}
	conn, early, _, err := dialer.Dial(c.Context(), "ws"+strings.TrimPrefix(c.url, "http")+"/api/v1"+route)
	if err != nil {
		return stream{}, err
	}
	c.Cleanup(func() { _ = conn.Close() })
	return stream{cmp.Or(early, bufio.NewReader(conn)), conn}, conn.SetDeadline(time.Now().Add(3 * time.Minute))
}

func (s stream) send(format string, args ...any) {
	must(0, wsutil.WriteClientText(s, fmt.Appendf(nil, format, args...)))
}

func (s stream) receive() (message object) {
	must(0, json.Unmarshal(must(wsutil.ReadServerText(s)), &message))
	return message
}

func byID(entities any) map[any]object {
	all := map[any]object{}
	for _, entity := range objects(entities) {
		all[entity["id"]] = entity
	}
	return all
}

func TestPlayingEqualsSeeking(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	for _, file := range [][]byte{shortBattle(2000), aoe2Demo()[:len(aoe2Demo())/4]} {
		path, replay := c.upload(file)
		s := must(c.dial(path))
		for epoch := range 50 {
			s.send(`{"op": "seek", "t": %d, "epoch": %d}`, 59-epoch, epoch)
		}
		message := s.receive()
		for message["epoch"] != 49.0 {
			message = s.receive()
		}
		played := byID(message["entities"])
		s.send(`{"op": "play", "speed": 200, "lead": 30}`)
		deltas := 0
		for message = s.receive(); message["op"] == "delta"; message = s.receive() {
			for id, change := range byID(message["set"]) {
				if played[id] == nil {
					played[id] = object{}
				}
				maps.Copy(played[id], change)
				maps.DeleteFunc(played[id], func(_ string, value any) bool { return value == nil })
			}
			for _, id := range message["gone"].([]any) {
				delete(played, id)
			}
			if afterSeek := byID(c.get(fmt.Sprint(path, "/state?t=", message["t"]))["entities"]); len(afterSeek) < 10 || !reflect.DeepEqual(played, afterSeek) {
				t.Fatalf("%s at %v: played %v\nsought %v", replay["game"], message["t"], played, afterSeek)
			}
			deltas++
		}
		if message["op"] != "end" || message["t"] != replay["end"] || deltas < 3 {
			t.Errorf("after %d deltas came %v", deltas, message)
		}
	}
}

func TestABadMessageLeavesTheStreamOpen(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{MaxSockets: 1})
	path, replay := c.upload(shortBattle(0))
	s := must(c.dial(path))
	for _, bad := range []string{`{"op": "dance"}`, `[`, `{"op": "seek"}`, `{"op": "seek", "t": "soon"}`, `{"op": "play", "speed": 0}`, strings.Repeat("x", 100_000)} {
		s.send("%s", bad)
		if message := s.receive(); message["op"] != "error" || message["detail"] == "" {
			t.Errorf("%.30s got %v", bad, message)
		}
	}
	s.send(`{"op": "seek", "t": 1e300}`)
	if message := s.receive(); message["op"] != "key" || message["t"] != replay["end"] {
		t.Errorf("a seek past the end got %.200v", message)
	}
	if _, err := c.dial(path); err != ws.StatusError(http.StatusServiceUnavailable) { //nolint:errorlint // a plain value
		t.Errorf("a socket past the limit got %v", err)
	}
	c.call(204, "DELETE", path, "")
	s.send(`{"op": "seek", "t": 5}`)
	if _, err := wsutil.ReadServerText(s); err == nil || !strings.Contains(err.Error(), "deleted") {
		t.Errorf("the stream of a deleted replay gave %v", err)
	}
}

func TestAStreamThatAnswersNoPingsIsClosed(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{MaxSockets: 1, Timeout: time.Second})
	path, _ := c.upload(shortBattle(0))
	silent := must(c.dial(path))
	// Reading the bytes raw leaves the server's pings unanswered.
	if _, err := io.Copy(io.Discard, silent.WriteCloser.(net.Conn)); err != nil {
		t.Fatal(err)
	}
	c.eventually("another viewer gets in", func() bool {
		_, err := c.dial(path)
		return err == nil
	})
}
