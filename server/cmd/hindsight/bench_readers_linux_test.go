package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gobwas/ws/wsutil"
	"golang.org/x/sys/unix"
)

// crowd is many clients that ask for one route again and again. A slow one reads 64 KB a second.
type crowd struct {
	count int
	route string
	slow  bool
}

// BenchmarkReaders sets crowds on a server that the system ends at 1 GB. BENCH_DATA is a data
// folder whose newest replay is a large Age of Empires recording.
func BenchmarkReaders(b *testing.B) {
	dataDir := os.Getenv("BENCH_DATA")
	if dataDir == "" {
		b.Skip("BENCH_DATA names no data folder")
	}
	// The cap counts each thread's whole stack, used or not.
	must(0, unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
	crowds := []crowd{
		{24, "/tree", true}, {64, "/export/tracks.csv", true}, {4, "/export/replay.sqlite", true}, {4, "/history?path=world.entities.7.hp", false},
		{500, "/stream", true}, {32, "/packets/0/payload", true}, {8, "/export/packets.csv", true}, {8, "/packets/0", false},
		{16, "/packets?limit=1000", false}, {16, "/trails?seconds=120", true}, {100, "/scenery", true},
	}
	for i, name := range []string{"tree", "tracks", "sqlite", "history", "streams"} {
		b.Run(name, func(b *testing.B) { measureCrowds(b, dataDir, crowds[i]) })
	}
	b.Run("all", func(b *testing.B) { measureCrowds(b, dataDir, crowds...) })
}

func measureCrowds(b *testing.B, dataDir string, crowds ...crowd) {
	s := serve(b, dataDir, "--token", testToken, "--public-read")
	must(0, unix.Prlimit(s.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: 1e9, Max: 1e9}, nil))
	path := pathOf(s.get("/replays")["items"].([]any)[0])
	ctx, cancel := context.WithTimeout(b.Context(), 20*time.Second)
	var clients sync.WaitGroup
	defer clients.Wait()
	defer cancel()
	var served, refused, broken atomic.Int64
	for _, c := range crowds {
		for range c.count {
			clients.Go(func() {
				for ctx.Err() == nil {
					status, err := readOnce(ctx, s.request("GET", path+c.route, "", "Accept-Encoding", "gzip"), c)
					switch {
					case err != nil && ctx.Err() == nil:
						broken.Add(1)
					case status == http.StatusServiceUnavailable:
						refused.Add(1)
						time.Sleep(2 * time.Second)
					case status != 0:
						served.Add(1)
					}
				}
			})
		}
	}
	var waits []float64
	var spool, cheapRefused float64
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		began := time.Now()
		if status, _ := s.send("GET", path+"/terrain", nil); status == 0 {
			b.Fatal("the server has ended")
		} else if status != http.StatusOK {
			cheapRefused++
		}
		waits, spool = append(waits, time.Since(began).Seconds()*1000), max(spool, s.metric("hindsight_spool_bytes"))
	}
	peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(must(os.ReadFile("/proc/" + strconv.Itoa(s.Process.Pid) + "/status")))
	clients.Wait()
	slices.Sort(waits)
	for unit, value := range map[string]float64{
		"peak-MB": must(strconv.ParseFloat(string(peak[1]), 64)) * 1024 / 1e6, "spool-MB": spool / 1e6,
		"terrain-median-ms": waits[len(waits)/2], "terrain-max-ms": slices.Max(waits), "terrain-refused": cheapRefused,
		"served": float64(served.Load()), "refused": float64(refused.Load()), "broken": float64(broken.Load()),
	} {
		b.ReportMetric(value, unit)
	}
}

func readOnce(ctx context.Context, request *http.Request, c crowd) (status int, err error) {
	conn, err := net.Dial("tcp", request.URL.Host)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if c.route == "/stream" {
		for i := 0; i < len(upgradeHeaders); i += 2 {
			request.Header.Set(upgradeHeaders[i], upgradeHeaders[i+1])
		}
	}
	if err := request.Write(conn); err != nil {
		return 0, err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // closed with conn
	if err != nil {
		return 0, err
	}
	var body io.Reader = response.Body
	if response.StatusCode == http.StatusSwitchingProtocols {
		body, err = conn, wsutil.WriteClientText(conn, []byte(`{"op": "seek", "t": 600}`))
	}
	for err == nil && ctx.Err() == nil {
		if _, err = io.CopyN(io.Discard, body, 32<<10); err == nil && c.slow {
			time.Sleep(time.Second / 2)
		}
	}
	if err == io.EOF { //nolint:errorlint // CopyN returns it as it is
		err = nil
	}
	return response.StatusCode, err
}
