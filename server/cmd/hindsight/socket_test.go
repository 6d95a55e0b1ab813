package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// askForLongAnswers sends bad commands, each of which is answered with 24 KB.
func askForLongAnswers(socket paused, count int) {
	for range count {
		_ = wsutil.WriteClientText(socket, fmt.Appendf(nil, `{"op": "%s"}`, strings.Repeat("<", 4000)))
	}
}

// The WebSocket library gives a ping or a pong 5 s, so this test must outwait that.
func TestAPingBehindABlockedWriteDoesNotCutTheStream(t *testing.T) {
	t.Parallel()
	const timeout = 10 * time.Second
	dataDir, path := libraryWith(t, shortBattle(0))
	s := serve(t, dataDir, "--timeout", timeout.String())
	pinged, pinging := s.openSocket(t, path), s.openSocket(t, path)
	time.Sleep(timeout - time.Second/2)
	go askForLongAnswers(pinged, 300)
	askForLongAnswers(pinging, 60)
	time.Sleep(time.Second / 2)
	must(0, wsutil.WriteClientMessage(pinging, ws.OpPing, nil))
	time.Sleep(5500 * time.Millisecond)
	for socket, count := range map[paused]int{pinged: 300, pinging: 60} {
		for i := range count {
			if _, err := wsutil.ReadServerText(socket); err != nil {
				t.Fatalf("cut off after %d of %d messages: %v", i, count, err)
			}
		}
	}
}

func TestAStreamThatIsNotReadIsCutAtTheTimeout(t *testing.T) {
	t.Parallel()
	dataDir, path := libraryWith(t, shortBattle(0))
	s := serve(t, dataDir, "--timeout", "1s", "--max-sockets", "1")
	go askForLongAnswers(s.openSocket(t, path), 300)
	waitUntil(t, "another viewer gets in", func() bool { return s.openSocket(t, path).StatusCode == 101 })
}

func waitUntil(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
