package server_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hindsight/server"
)

type packed struct {
	name    string
	content []byte
	alter   func(*zip.FileHeader)
}

func zipOf(files ...packed) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, file := range files {
		size := uint64(len(file.content))
		header := &zip.FileHeader{Name: file.name, CRC32: crc32.ChecksumIEEE(file.content), CompressedSize64: size, UncompressedSize64: size}
		if file.alter != nil {
			file.alter(header)
		}
		must(must(w.CreateRaw(header)).Write(file.content))
	}
	must(0, w.Close())
	return archive.Bytes()
}

func TestEachFileOfAZipGetsAResult(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{MaxQueue: 1})
	c.upload(shortBattle(0))
	cases := map[string]packed{
		"duplicate":                 {"known.wotreplay", shortBattle(0), nil},
		"added":                     {"../../неделя/new.wotreplay", shortBattle(1), nil},
		"added ":                    {"renamed", shortBattle(2), nil},
		"passed_over still writing": {"a/temp12.wotreplay", shortBattle(3), nil},
		"passed_over still":         {"TEMP.mtreplay", shortBattle(3), nil},
		"passed_over is text":       {"notes.txt", []byte("push left"), nil},
		"passed_over not start":     {"__MACOSX/._new.wotreplay", []byte{0, 5, 22, 7}, nil},
		"passed_over documents":     {"plan.docx", zipOf(packed{"word/document.xml", nil, nil}), nil},
		"failed is empty":           {"empty.wotreplay", nil, nil},
		"failed zip inside a zip":   {"inner.zip", zipOf(packed{"a.wotreplay", shortBattle(4), nil}), nil},
		"failed password":           {"locked.wotreplay", shortBattle(5), func(h *zip.FileHeader) { h.Flags |= 1 }},
		"failed method":             {"lzma.wotreplay", shortBattle(6), func(h *zip.FileHeader) { h.Method = 14 }},
		"failed damaged inside":     {"flipped.wotreplay", shortBattle(7), func(h *zip.FileHeader) { h.CRC32++ }},
		"failed damaged":            {"longer.wotreplay", shortBattle(8), func(h *zip.FileHeader) { h.UncompressedSize64 = 100_000 }},
	}
	files, wanted := []packed{{"folder/", nil, nil}, {`other\`, nil, nil}}, map[string]string{}
	for want, file := range cases {
		files, wanted[file.name] = append(files, file), want
	}
	document, _ := specification()
	left := len(cases)
	for line := range bytes.Lines(c.call(200, "POST", "/archives", string(zipOf(files...))).body) {
		var result object
		must(0, json.Unmarshal(line, &result))
		must(0, document.Components.Schemas["ArchivedFile"].Value.VisitJSON(result))
		outcome, reason, _ := strings.Cut(wanted[result["name"].(string)], " ")
		if left--; result["outcome"] != outcome || !strings.Contains(fmt.Sprint(result["detail"]), reason) || result["left"] != float64(left) {
			t.Errorf("%.300s, want %s, %q and %d left", line, outcome, reason, left)
		}
	}
	if total := c.get("/replays")["total"]; left != 0 || total != 3.0 || len(c.items("/replays?q=new.wotreplay")) != 1 {
		t.Errorf("%d results are missing, and the library has %v replays", left, total)
	}
	for _, file := range must(os.ReadDir(filepath.Join(c.dataDir, "hindsight.spool"))) {
		if must(file.Info()).Size() > 0 {
			t.Errorf("%s was left behind", file.Name())
		}
	}
}

func TestAZipThatCannotBeTakenAddsNothing(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{MaxUpload: 32 << 20})
	good := packed{"good.wotreplay", shortBattle(0), nil}
	many := func(count, nameLength int) []byte {
		files := []packed{good}
		for i := range count {
			files = append(files, packed{fmt.Sprintf("%0*d", nameLength, i), nil, nil})
		}
		return zipOf(files...)
	}
	for want, body := range map[string][]byte{
		"422 cut off":     zipOf(good)[:len(good.content)],
		"422 no files":    zipOf(),
		"413 10000 files": many(10_000, 1),
		"413 their names": many(200, 60_000),
		"413 unpacks":     zipOf(good, packed{"bomb", []byte("x"), func(h *zip.FileHeader) { h.UncompressedSize64 = 1<<64 - 1 }}),
		"415 RAR":         []byte("Rar!"),
	} {
		r := c.do("POST", "/api/v1/archives", body)
		if status, reason, _ := strings.Cut(want, " "); fmt.Sprint(r.status) != status || !bytes.Contains(r.body, []byte(reason)) {
			t.Errorf("%d %.200s, want %s", r.status, r.body, want)
		}
	}
	c.call(415, "POST", "/replays", string(zipOf(good)))
	if total := c.get("/replays")["total"]; total != 0.0 {
		t.Errorf("the library has %v replays", total)
	}
}
