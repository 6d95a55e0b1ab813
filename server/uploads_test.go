package server_test

import (
	"bytes"
	"database/sql"
	"mime"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"hindsight/decoder"
	"hindsight/decoder/timeline"
	"hindsight/server"
)

func form(field, name string, files ...[]byte) (body []byte, contentType string) {
	var buffer bytes.Buffer
	writer := multipart.NewWriter(&buffer)
	for _, file := range files {
		_, _ = must(writer.CreateFormFile(field, name)).Write(file)
	}
	_ = writer.Close()
	return buffer.Bytes(), writer.FormDataContentType()
}

func TestTheSameFileAtOnceIsOneReplay(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	body, contentType := form("file", `C:\Replays\СУ-85 "best".txt`, shortBattle(0))
	statuses := make([]int, 6)
	var uploads sync.WaitGroup
	for i := range statuses {
		uploads.Go(func() { statuses[i] = c.do("POST", "/api/v1/replays", body, "Content-Type", contentType).status })
	}
	uploads.Wait()
	if slices.Sort(statuses); statuses[0] != 200 || statuses[4] != 200 || statuses[5] != 201 && statuses[5] != 202 {
		t.Errorf("statuses %v", statuses)
	}
	path, replay := c.upload(shortBattle(0))
	if len(c.items("/replays?")) != 1 || replay["status"] != "partial" || len(replay["warnings"].([]any)) == 0 {
		t.Errorf("want one partial replay with a warning, got %v", replay)
	}
	download := c.call(200, "GET", path+"/file", "")
	_, disposition, _ := mime.ParseMediaType(download.header.Get("Content-Disposition"))
	if !bytes.Equal(download.body, shortBattle(0)) || disposition["filename"] != `СУ-85 "best".txt` {
		t.Errorf("the download differs, or its name %q does", disposition["filename"])
	}
}

func TestARefusedUploadSaysWhyAndLeavesNothing(t *testing.T) {
	t.Parallel()
	limits := timeline.DefaultLimits()
	limits.Packets = 100
	c := start(t, server.Config{MaxUpload: int64(len(shortBattle(0))), Decoding: decoder.Options{Limits: limits}})
	wrongField, contentType := form("replay", "a", shortBattle(0))
	cutForm, cutType := form("file", "a", shortBattle(0))
	twoFiles, twoType := form("file", "a", shortBattle(0), []byte("another"))
	for _, refusal := range []struct {
		status            int
		word, contentType string
		body              []byte
	}{
		{415, "empty", "", nil},
		{415, "text", "", bytes.Repeat([]byte("words "), 2000)},
		{422, "", "", wotDemo()[:40]},
		{413, "--max-upload", "", shortBattle(1)},
		{413, "--max-upload", "", wotDemo()},
		{413, "--max-packets", "", shortBattle(0)},
		{400, `"file"`, contentType, wrongField},
		{400, "several files", twoType, twoFiles},
		{400, "broke off", cutType, cutForm[:len(cutForm)-500]},
	} {
		r := c.do("POST", "/api/v1/replays", refusal.body, "Content-Type", refusal.contentType)
		if r.status != refusal.status || !strings.Contains(r.json()["detail"].(string), refusal.word) {
			t.Errorf("got %d %s, want %d with %q", r.status, r.body, refusal.status, refusal.word)
		}
	}
	if files := must(filepath.Glob(filepath.Join(c.dataDir, "*", "*"))); len(files)+len(c.items("/replays?")) > 0 {
		t.Errorf("left behind: %v", files)
	}
}

// stoppedLibrary has a replay with a bookmark, in a state that change puts it in.
func stoppedLibrary(t *testing.T, change string) (dataDir, path string, replay object) {
	c := start(t, server.Config{})
	path, replay = c.upload(shortBattle(0))
	c.call(201, "POST", path+"/bookmarks", `{"t": 5, "note": "mine"}`)
	c.stop()
	db := must(sql.Open("sqlite3", filepath.Join(c.dataDir, "hindsight.db")))
	defer db.Close()
	must(db.Exec(change))
	return c.dataDir, path, replay
}

func TestOutdatedAndInterruptedReplaysAreDecodedAtStart(t *testing.T) {
	t.Parallel()
	for _, change := range []string{
		`UPDATE replays SET revision = 0, tried_revision = 0, packet_count = 1`,
		`UPDATE replays SET revision = NULL, tried_revision = 0, decoding = NULL, status = 'decoding'`,
	} {
		dataDir, path, before := stoppedLibrary(t, change)
		c := start(t, server.Config{DataDir: dataDir})
		c.eventually("it is decoded again", func() bool { return c.get(path)["revision"] == before["revision"] })
		if c.get(path)["packet_count"] != before["packet_count"] || c.items(path + "/bookmarks?")[0]["note"] != "mine" {
			t.Errorf("after %s: %v", change, c.get(path))
		}
	}
}

func TestAnAcceptedFileThatCannotBeDecodedStaysAsFailed(t *testing.T) {
	t.Parallel()
	dataDir, path, _ := stoppedLibrary(t, `UPDATE replays SET revision = NULL, tried_revision = 0, decoding = NULL, status = 'decoding'`)
	limits := timeline.DefaultLimits()
	limits.Packets = 100
	c := start(t, server.Config{DataDir: dataDir, Decoding: decoder.Options{Limits: limits}})
	c.eventually("it has failed", func() bool { return c.get(path)["status"] == "failed" })
	if problem := c.call(409, "GET", path+"/state", ""); !bytes.Contains(problem.body, []byte("--max-packets")) || c.get(path)["end"] != nil {
		t.Errorf("got %s", problem.body)
	}
	c.stop()
	if _, replay := start(t, server.Config{DataDir: dataDir}).upload(shortBattle(0)); replay["status"] != "partial" {
		t.Errorf("with the limit raised, another upload gives %v", replay["status"])
	}
}

func TestAFileThatKeepsCrashingTheProcessIsMarkedFailed(t *testing.T) {
	t.Parallel()
	dataDir, path, _ := stoppedLibrary(t, `UPDATE replays SET revision = NULL, tried_revision = 0, decoding = NULL, status = 'decoding', attempts = 10`)
	c := start(t, server.Config{DataDir: dataDir})
	c.eventually("it is no longer decoding", func() bool { return c.get(path)["status"] != "decoding" })
	if problem := c.call(409, "GET", path+"/state", ""); !bytes.Contains(problem.body, []byte("died")) {
		t.Errorf("got %s", problem.body)
	}
}

func TestAWatchedFolderIsPickedUp(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	c := start(t, server.Config{Watch: folder})
	if err := os.WriteFile(filepath.Join(folder, "battle.wotreplay"), shortBattle(0), 0o600); err != nil {
		t.Fatal(err)
	}
	c.eventually("it is in the library", func() bool { return len(c.items("/replays?q=battle.wotreplay")) == 1 })
}
