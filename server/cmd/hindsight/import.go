package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"hindsight/decoder"
	"hindsight/server/internal/ingest"
	"hindsight/server/internal/positions"
	"hindsight/store"
)

func defineImport(flags *flag.FlagSet) action {
	var dataDir string
	var decoding decoder.Options
	limits := ingest.Limits{Waiting: math.MaxInt}
	dataFlag(flags, &dataDir)
	decodingFlags(flags, &decoding)
	uploadFlag(flags, &limits.FileSize)
	return func(ctx context.Context, paths []string) error {
		if len(paths) == 0 {
			return usageError("import needs one or more files or folders")
		}
		games, err := decoder.New(decoding)
		if err != nil {
			return err
		}
		open := store.Open
		if slices.ContainsFunc(paths, func(path string) bool { return isWithin(path, store.Originals(dataDir)) }) {
			open = store.OpenToRebuild
		}
		library, err := open(ctx, dataDir)
		if err != nil {
			return err
		}
		defer library.Close()
		run := importRun{queue: ingest.New(library, games, positions.Decode, limits), decoding: map[string]bool{}}
		defer run.queue.Close()
		return run.importAll(ctx, paths)
	}
}

// isWithin tells whether path is folder, or a file or pattern directly in it.
func isWithin(path, folder string) bool {
	want, _ := os.Stat(folder)
	itself, _ := os.Stat(path)
	parent, _ := os.Stat(filepath.Dir(path))
	return os.SameFile(want, itself) || os.SameFile(want, parent)
}

// importRun holds the counts of one import.
type importRun struct {
	queue *ingest.Queue

	mutex                      sync.Mutex
	added, duplicates, skipped int
	failures, partial          []string
	bytesDone                  int64
	decoding                   map[string]bool
}

func (r *importRun) importAll(ctx context.Context, paths []string) error {
	var files []ingest.File
	var total int64
	for _, path := range paths {
		for _, match := range expandWildcards(path) {
			files = append(files, r.queue.Find(match)...)
		}
	}
	for _, file := range files {
		total += sizeOf(file)
	}
	finish := showProgress("Importing", total, r.progress)
	var workers errgroup.Group
	workers.SetLimit(ingest.Workers())
	for _, file := range files {
		if ctx.Err() == nil {
			workers.Go(func() error { r.importOne(ctx, file); return nil })
		}
	}
	_ = workers.Wait()
	finish()
	return r.report(ctx)
}

// expandWildcards expands wildcards, which Windows' shells leave to the program.
func expandWildcards(path string) []string {
	if _, err := os.Stat(path); err != nil {
		if matches, _ := filepath.Glob(path); len(matches) > 0 {
			return matches
		}
	}
	return []string{path}
}

func sizeOf(file ingest.File) int64 {
	if file.Err != nil {
		return 0
	}
	return file.Info.Size()
}

func (r *importRun) importOne(ctx context.Context, file ingest.File) {
	var id string
	replay, added, err := r.queue.AddFile(ctx, file, func(started string) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		id, r.decoding[started] = started, true
	})
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.decoding, id)
	r.bytesDone += sizeOf(file)
	switch {
	case err != nil && ctx.Err() != nil:
	case file.OtherExtension && errors.Is(err, decoder.ErrUnrelated):
		r.skipped++
	case err != nil:
		r.failures = append(r.failures, fmt.Sprintf("%q: %v", filepath.ToSlash(file.Path), err))
	case !added:
		r.duplicates++
	default:
		r.added++
		if replay.Status == store.Partial {
			r.partial = append(r.partial, fmt.Sprintf("%q: %q", filepath.ToSlash(file.Path), replay.Warnings))
		}
	}
}

// progress is how many bytes have been read, including those of files still being decoded.
func (r *importRun) progress() int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	done := r.bytesDone
	for id := range r.decoding {
		done += r.queue.Progress(id)
	}
	return done
}

func (r *importRun) report(ctx context.Context) error {
	for _, line := range r.partial {
		fmt.Fprintln(os.Stderr, "added in part", line)
	}
	for _, line := range r.failures {
		fmt.Fprintln(os.Stderr, "failed", line)
	}
	fmt.Printf("%d added, %d already there, %d failed", r.added, r.duplicates, len(r.failures))
	if r.skipped > 0 {
		fmt.Printf(" (%d passed over: neither named nor made like a replay)", r.skipped)
	}
	fmt.Println()
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted; run the same command to go on")
	case len(r.failures) > 0:
		return errors.New("not every file could be added")
	}
	return nil
}
