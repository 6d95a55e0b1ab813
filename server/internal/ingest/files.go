package ingest

import (
	"context"
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hindsight/store"
)

// File is a file to add, or the reason that a path could not be read.
type File struct {
	Path string
	Info fs.FileInfo
	Err  error
	// OtherExtension marks a file that was found in a folder and has no replay's extension.
	OtherExtension bool
}

// Find returns a file itself, or the files in a folder and all below it. It
// skips those that a game is still writing.
func (q *Queue) Find(path string) (found []File) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []File{{Path: path, Info: info, Err: err}}
	}
	// The separator makes the walk enter a path that is a link to a folder.
	_ = filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			found = append(found, File{Path: path, Err: err})
			return nil //nolint:nilerr // reported, and the walk goes on
		}
		if replayExtension, unfinished := q.classifyName(entry.Name()); !entry.IsDir() && !unfinished {
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				found = append(found, File{path, info, err, !replayExtension})
			}
		}
		return nil
	})
	return found
}

func (q *Queue) classifyName(name string) (replayExtension, unfinished bool) {
	name = strings.ToLower(name)
	for _, game := range q.games {
		traits := game.Traits()
		replayExtension = replayExtension || slices.ContainsFunc(traits.Extensions, func(e string) bool { return strings.HasSuffix(name, e) })
		unfinished = unfinished || name == traits.Unfinished
	}
	return replayExtension, unfinished
}

// AddFile adds a found file and waits for its decoding. started may be nil.
func (q *Queue) AddFile(ctx context.Context, found File, started func(id string)) (*store.Replay, bool, error) {
	if found.Err != nil {
		return nil, false, found.Err
	}
	if err := q.CheckSize(found.Info.Size()); err != nil {
		return nil, false, err
	}
	file, err := openShared(found.Path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	upload := Upload{Name: found.Path, File: file, Started: started}
	if path, _ := filepath.Abs(found.Path); originalPath.MatchString(filepath.ToSlash(path)) {
		upload.File = &originalReader{file, sha256.New(), filepath.Base(path)}
	}
	return q.Add(ctx, upload)
}

// originalPath matches a file of a library or a backup, whose name is its SHA-256.
var originalPath = regexp.MustCompile(`/originals/[0-9a-f]{64}$`)
