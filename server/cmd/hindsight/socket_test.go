package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// longAnswers is more answers to bad commands than a connection's buffers hold.
const longAnswers = 40_000

func askForLongAnswers(socket paused, withPings bool) {
	var commands bytes.Buffer
	for i := range longAnswers {
		must(0, wsutil.WriteClientText(&commands, []byte("[")))
		if withPings && i%20 == 0 {
			must(0, wsutil.WriteClientMessage(&commands, ws.OpPing, nil))
		}
	}
	_, _ = commands.WriteTo(socket)
}

// The WebSocket library gives a ping or a pong 5 s, so this test must outwait that.
func TestAPingBehindABlockedWriteDoesNotCutTheStream(t *testing.T) {
	t.Parallel()
	const timeout = 10 * time.Second
	dataDir, path := libraryWith(t, shortBattle(0))
	s := serve(t, dataDir, "--timeout", timeout.String())
	pinged, pinging := s.openSocket(t, path), s.openSocket(t, path)
	time.Sleep(timeout - time.Second)
	go askForLongAnswers(pinged, false)
	go askForLongAnswers(pinging, true)
	time.Sleep(6500 * time.Millisecond)
	var readers sync.WaitGroup
	for _, socket := range []paused{pinged, pinging} {
		readers.Go(func() {
			// Pongs are dropped, so that reading never waits for the commands to be written.
			incoming := bufio.NewReadWriter(socket.Reader, bufio.NewWriter(io.Discard))
			for i := range longAnswers {
				if _, err := wsutil.ReadServerText(incoming); err != nil {
					t.Errorf("cut off after %d messages: %v", i, err)
					return
				}
			}
		})
	}
	readers.Wait()
}

func TestAStreamThatIsNotReadIsCutAtTheTimeout(t *testing.T) {
	t.Parallel()
	dataDir, path := libraryWith(t, shortBattle(0))
	s := serve(t, dataDir, "--timeout", "1s", "--max-sockets", "1")
	go askForLongAnswers(s.openSocket(t, path), false)
	waitUntil(t, "another viewer gets in", func() bool { return s.openSocket(t, path).StatusCode == http.StatusSwitchingProtocols })
}

func waitUntil(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
