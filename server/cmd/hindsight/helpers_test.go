package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hindsight/decoder"
)

// TestMain runs main when a test starts the test binary as a child process.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_HINDSIGHT") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

type object = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hindsight(arguments ...string) *exec.Cmd {
	process := exec.Command(must(os.Executable()), arguments...)
	own := func(variable string) bool { return strings.HasPrefix(variable, "HINDSIGHT_") }
	process.Env = append(slices.DeleteFunc(os.Environ(), own), "RUN_AS_HINDSIGHT=1")
	return process
}

// runToExit runs a command to its end, which must have that exit code, and returns all it printed.
func runToExit(t testing.TB, code int, process *exec.Cmd) string {
	t.Helper()
	output, _ := process.CombinedOutput()
	if process.ProcessState.ExitCode() != code {
		t.Fatalf("%v: %v, want exit code %d\n%s", process.Args[1:], process.ProcessState, code, output)
	}
	return string(output)
}

var demo = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	must(0, must(must(decoder.New(decoder.Options{})).Find("wot")).WriteDemo(&file))
	return file.Bytes()
})

// variant is the same tank replay in other bytes: its header starts with more spaces.
func variant(file []byte, spaces int) []byte {
	size := binary.LittleEndian.Uint32(file[8:]) + uint32(spaces)
	return slices.Concat(binary.LittleEndian.AppendUint32(slices.Clone(file[:8]), size), file[12:13], bytes.Repeat([]byte(" "), spaces), file[13:])
}

func shortBattle(n int) []byte { return variant(demo()[:len(demo())/8], n) }

func writeFile(folder, name string, content []byte) string {
	path := filepath.Join(folder, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	must(0, os.WriteFile(path, content, 0o600))
	return path
}

// serverProcess is a server in its own process.
type serverProcess struct {
	*exec.Cmd
	url string
}

func serve(t testing.TB, dataDir string, arguments ...string) serverProcess {
	t.Helper()
	process := hindsight(append([]string{"--addr", "127.0.0.1:0", "--data", dataDir}, arguments...)...)
	var log bytes.Buffer
	process.Stderr = &log
	lines := bufio.NewScanner(must(process.StdoutPipe()))
	must(0, process.Start())
	s := serverProcess{Cmd: process}
	t.Cleanup(s.kill)
	for lines.Scan() {
		if s.url = regexp.MustCompile(`http://\S+`).FindString(lines.Text()); s.url != "" {
			return s
		}
	}
	s.kill()
	t.Fatalf("the server did not start: %s", &log)
	return s
}

func (s serverProcess) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// send returns status 0 when the server does not answer.
func (s serverProcess) send(method, path string, body io.Reader) (int, []byte) {
	response, err := http.DefaultClient.Do(must(http.NewRequest(method, s.url+"/api/v1"+path, body)))
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, nil
	}
	return response.StatusCode, answer
}

func (s serverProcess) json(method, path string, body io.Reader) (value object) {
	status, answer := s.send(method, path, body)
	if status/100 != 2 || json.Unmarshal(answer, &value) != nil {
		panic(fmt.Sprintf("%s %s: %d %s", method, path, status, answer))
	}
	return value
}

func (s serverProcess) get(path string) object { return s.json("GET", path, nil) }

// upload adds a file and waits for its decoding.
func (s serverProcess) upload(file io.Reader) object {
	replay := s.json("POST", "/replays", file)
	for replay["status"] == "decoding" {
		time.Sleep(50 * time.Millisecond)
		replay = s.get(pathOf(replay))
	}
	return replay
}

func pathOf(replay any) string { return "/replays/" + replay.(object)["id"].(string) }
