package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestALostDatabaseDoesNotOpenAsAnEmptyLibrary(t *testing.T) {
	t.Parallel()
	file, unused := writeFile(t.TempDir(), "battle", shortBattle(0)), t.TempDir()
	runToExit(t, 0, hindsight("import", "--data", unused, t.TempDir()))
	for _, lose := range []func(path string) error{
		os.Remove,
		func(path string) error { return os.Truncate(path, 0) },
		func(path string) error { return os.Rename(filepath.Join(unused, "hindsight.db"), path) },
	} {
		dataDir := t.TempDir()
		runToExit(t, 0, hindsight("import", "--data", dataDir, file))
		must(0, lose(filepath.Join(dataDir, "hindsight.db")))
		for _, command := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"import", file}, {"verify"}, {"backup", t.TempDir()}} {
			contains(t, runToExit(t, 1, hindsight(append(command, "--data", dataDir)...)), "database is missing or empty", "hindsight import --data")
		}
		contains(t, runToExit(t, 0, hindsight(importOriginals(dataDir)...)), "1 added")
		if total := serve(t, dataDir).get("/replays")["total"]; total != 1.0 {
			t.Errorf("the new database has %v replays", total)
		}
	}
}

func TestOriginalsThatAnOlderDatabaseLacksAreNamed(t *testing.T) {
	t.Parallel()
	dataDir, folder := t.TempDir(), t.TempDir()
	runToExit(t, 0, hindsight("import", "--data", dataDir, writeFile(folder, "a", shortBattle(0))))
	older := must(os.ReadFile(filepath.Join(dataDir, "hindsight.db")))
	runToExit(t, 0, hindsight("import", "--data", dataDir, writeFile(folder, "b", shortBattle(1))))
	writeFile(dataDir, "hindsight.db", older)
	contains(t, verify(t, 0, dataDir), "1 original file of no replay")
	contains(t, runToExit(t, 0, hindsight("import", "--data", dataDir, t.TempDir())), "belong to no replay")
}

func TestAKilledBackupDoesNotOpen(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	runToExit(t, 0, hindsight("import", "--data", dataDir, writeFile(t.TempDir(), "battle", demo())))
	for _, moment := range []string{"hindsight.db.unfinished", "originals"} {
		eventually(t, "a kill comes before the end", func() bool {
			copyDir := t.TempDir()
			backup := hindsight("backup", "--data", dataDir, copyDir)
			must(0, backup.Start())
			exists := func(name string) bool { _, err := os.Stat(filepath.Join(copyDir, name)); return err == nil }
			eventually(t, "the backup begins", func() bool { return exists(moment) || exists("hindsight.db") })
			serverProcess{Cmd: backup}.kill()
			if exists("hindsight.db") {
				return false
			}
			contains(t, runToExit(t, 1, hindsight("--addr", "127.0.0.1:0", "--data", copyDir)), "backup that did not finish")
			contains(t, verify(t, 1, copyDir), "backup that did not finish")
			return true
		})
	}
}

func TestAServerTakesUpWhatAKilledImportLeft(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	s := serve(t, dataDir)
	count := func(condition string) int {
		return queryOne[int](dataDir, `SELECT count(*) FROM replays WHERE `+condition)
	}
	for n := 0; count(`status = 'decoding'`) == 0; n++ {
		process := hindsight("import", "--data", dataDir, writeFile(t.TempDir(), "battle", variant(demo(), n)))
		must(0, process.Start())
		eventually(t, "the file is stored", func() bool { return count(`true`) > n })
		serverProcess{Cmd: process}.kill()
	}
	// This gives up long before the ten minutes after which all outdated replays are tried.
	eventually(t, "the server has decoded it", func() bool { return count(`status != 'ready'`) == 0 })
	verify(t, 0, dataDir)
	s.upload(bytes.NewReader(shortBattle(0)))
}
