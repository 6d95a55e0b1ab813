// Package samples finds, for tests and benchmarks, the replays that belong to
// other people and so lie outside the repository.
package samples

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns where name, such as "replays/wot", is: under $HINDSIGHT_SHARED,
// or else in the folder "shared" beside the checkout. When it is absent the
// test is skipped, or fails if HINDSIGHT_TEST_ALL is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("HINDSIGHT_SHARED")
	if root == "" {
		_, source, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(source), "..", "..", "..", "shared")
	}
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("HINDSIGHT_TEST_ALL") != "" {
			t.Fatal(err)
		}
		t.Skipf("the sample %s is absent; see docs/contributing.md", path)
	}
	return path
}

// Read returns the bytes of a sample, as found by Path.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
