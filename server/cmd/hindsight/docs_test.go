package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestTheExamplesInTheDocsWork runs each shell and SQL block of docs/api.md in order.
func TestTheExamplesInTheDocsWork(t *testing.T) {
	for _, tool := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("HINDSIGHT_TEST_ALL") == "" {
			t.Skipf("the examples need %s", tool)
		}
	}
	t.Parallel()
	dataDir, folder := t.TempDir(), t.TempDir()
	s := serve(t, dataDir)
	s.upload(must(os.Open(writeFile(folder, "battle.wotreplay", demo()))))
	db := database(dataDir)
	defer db.Close()

	script, queries := "set -euo pipefail\n", 0
	for _, block := range regexp.MustCompile("(?s)```(sh|sql)\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../../../docs/api.md"))), -1) {
		if block[1] == "sh" {
			// Each block must print something, and no null.
			script += "{\n" + strings.ReplaceAll(block[2], "http://127.0.0.1:8080", s.url) + "} > printed\ncat printed\ntest -s printed\nif grep -w null printed; then exit 1; fi\n"
			continue
		}
		var rows int
		if err := db.QueryRow(`SELECT count(*) FROM (` + strings.TrimRight(block[2], ";\n") + `)`).Scan(&rows); err != nil || rows == 0 {
			t.Errorf("%s gives %d rows (%v)", block[2], rows, err)
		}
		queries++
	}
	shell := exec.Command("bash", "-c", script)
	shell.Dir = folder
	contains(t, runToExit(t, 0, shell), `"kill"`)
	if queries == 0 {
		t.Error("no SQL example was found")
	}
}
