package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// showProgress draws a bar of bytes on a terminal until finish is called.
// total is -1 when it is not known.
func showProgress(title string, total int64, done func() int64) (finish func()) {
	if total == 0 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	bar := progressbar.DefaultBytes(total, title)
	finished := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			select {
			case <-time.After(100 * time.Millisecond):
				_ = bar.Set64(done())
			case <-finished:
				_ = bar.Clear()
				return
			}
		}
	})
	return func() {
		close(finished)
		drawing.Wait()
	}
}
