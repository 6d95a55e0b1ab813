package main

import (
	"archive/zip"
	"bytes"
	"image"
	"path/filepath"
	"testing"
)

func zipOf(files map[string][]byte) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range files {
		must(must(w.Create(name)).Write(content))
	}
	must(0, w.Close())
	return archive.Bytes()
}

func TestMinimapsAreSentToAServerWithoutTheGame(t *testing.T) {
	t.Parallel()
	texture := make([]byte, 128+8) // 4 by 4 pixels
	copy(texture, "DDS ")
	copy(texture[84:], "DXT1")
	texture[12], texture[16] = 4, 4
	home := t.TempDir()
	game := filepath.Join(home, ".wine/drive_c/Games/World_of_Tanks")
	writeFile(game, "WorldOfTanks.exe", nil)
	s := serve(t, t.TempDir())
	contains(t, runToExit(t, 1, hindsight("send-minimaps", s.url, "--game-dir", game)), "no maps in res/packages")

	writeFile(game, "res/packages/05_prohorovka.pkg", zipOf(map[string][]byte{"spaces/05_prohorovka/mmap.dds": texture, "spaces/05_prohorovka/mmap_comp7.dds": texture}))
	writeFile(game, "res/packages/05_prohorovka_hd.pkg", zipOf(nil))
	send := func(code int, url string) string {
		process := hindsight("send-minimaps", url)
		process.Env = append(process.Env, "HOME="+home)
		return runToExit(t, code, process)
	}
	contains(t, send(0, s.url+"/replays/abc?t=1"), "2 sent")
	_, ground := s.send("GET", pathOf(s.upload(bytes.NewReader(shortBattle(0))))+"/ground", nil)
	if size, _, err := image.DecodeConfig(bytes.NewReader(ground)); err != nil || size.Width != 4 {
		t.Errorf("the ground is %d pixels wide (%v), so it is not the minimap", size.Width, err)
	}
	contains(t, send(1, serve(t, t.TempDir(), "--token", "a-token-of-some-length").url), "--token")
}
