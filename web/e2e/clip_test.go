package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// keepDownload puts the next file that the page offers into window.saved.
const keepDownload = `void ((make) => (URL.createObjectURL = (blob) => make((window.saved = blob))))(URL.createObjectURL)`

func (v *viewer) saveClip() string {
	v.t.Helper()
	eval[any](v.page, `void (window.saved = null)`)
	v.click("[aria-label=Export]")
	v.clickText(".menu button", "Loop as video")
	v.waitFor(`window.saved`)
	_, encoded, _ := strings.Cut(eval[string](v.page, `await new Promise((done) =>
		Object.assign(new FileReader(), { onload: (event) => done(event.target.result) }).readAsDataURL(saved))`), "base64,")
	video, err := base64.StdEncoding.DecodeString(encoded)
	must(v.t, err)
	path := filepath.Join(v.t.TempDir(), "clip")
	must(v.t, os.WriteFile(path, video, 0o600))
	return path
}

func runTool(t *testing.T, name string, arguments ...string) []byte {
	t.Helper()
	output, err := exec.Command(name, append([]string{"-v", "error"}, arguments...)...).Output()
	must(t, err)
	return output
}

// magenta counts the pixels of the test's drawing in the frame at a second of the video.
func magenta(t *testing.T, video string, second float64) (count int) {
	frame, err := png.Decode(bytes.NewReader(runTool(t, "ffmpeg", "-ss", fmt.Sprint(second), "-i", video, "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-")))
	must(t, err)
	for y := range frame.Bounds().Dy() {
		for x := range frame.Bounds().Dx() {
			if r, g, b, _ := frame.At(x, y).RGBA(); r > 0xa000 && g < 0x6000 && b > 0xa000 {
				count++
			}
		}
	}
	return count
}

func TestTheLoopBecomesAVideo(t *testing.T) {
	if _, err := exec.LookPath("ffprobe"); err != nil && os.Getenv("HINDSIGHT_TEST_ALL") == "" {
		t.Skip("ffprobe is absent: install FFmpeg")
	}
	s := newSite(t)
	id := s.demo("wot")
	v := s.view(id, "?t=50&loop=90,110")
	name := v.replay.Players[0].Name
	s.send(http.MethodPost, v.route+"/bookmarks", map[string]any{"t": 100, "note": name + ", wait", "drawings": []any{
		map[string]any{"tool": "arrow", "colour": "#ff00ff", "points": [][2]int{{-300, 0}, {300, 0}}},
	}})
	v.waitFor(viewerSession + `.bookmarks.items.length`)
	v.press("n")
	eval[any](v.page, keepDownload)
	eval[any](v.page, `void ((fill) => (window.written = new Set(), CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
		written.add(text), fill.call(this, text, ...place) }))(CanvasRenderingContext2D.prototype.fillText)`)

	video := v.saveClip()
	stream := runTool(t, "ffprobe", "-count_frames", "-show_entries", "stream=codec_name,nb_read_frames:format=duration", "-of", "csv=p=0", video)
	if got := strings.Fields(string(stream)); got[0] != "h264,600" && got[0] != "vp9,600" || !strings.HasPrefix(got[1], "20.0") {
		t.Errorf("ffprobe reads %q", got)
	}
	if info, _ := os.Stat(video); info.Size() >= 10e6 {
		t.Errorf("20 seconds take %d bytes", info.Size())
	}
	before := magenta(t, video, 9)
	during := magenta(t, video, 11)
	after := magenta(t, video, 16)
	if before > 20 || during < 300 || after > 20 {
		t.Errorf("the drawing has %d pixels before its moment, %d during and %d after", before, during, after)
	}
	written := eval[string](v.page, `[...written].join("\n")`)
	for _, text := range []string{", wait", "13:30  ·  ", "13:21  ·  ", " HP   "} {
		if !strings.Contains(written, text) || strings.Contains(written, name) {
			t.Errorf("want %q and no %s in the clip's text:\n%s", text, name, written)
		}
	}
	v.wantTime("the clip", 50)

	t.Log("where MP4 cannot be encoded it is WebM")
	v.visit(v.route + "?loop=90,91")
	v.settle()
	eval[any](v.page, keepDownload)
	eval[any](v.page, `void ((ask) => (VideoEncoder.isConfigSupported = (config) =>
		config.codec.startsWith("avc") ? Promise.resolve({ supported: false }) : ask(config)))(VideoEncoder.isConfigSupported)`)
	if got := string(runTool(t, "ffprobe", "-show_entries", "format=format_name", "-of", "csv=p=0", v.saveClip())); !strings.Contains(got, "webm") {
		t.Errorf("the format is %s", got)
	}
}

func TestCancellingAClipSavesNothingAndLeavesThePlayhead(t *testing.T) {
	s := newSite(t)
	v := s.view(s.demo("wot"), "?t=50&loop=60,350")
	eval[any](v.page, keepDownload)
	v.click("[aria-label=Export]")
	v.clickText(".menu button", "Loop as video")
	v.waitFor(`$(".clip-progress progress").value > 0`)
	v.clickText(".clip-progress button", "Cancel")
	v.waitFor(`!$(".clip-progress") && !window.saved`)
	v.wantTime("Cancel", 50)
}
