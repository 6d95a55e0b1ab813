package server

import (
	"cmp"
	"net/http"
	"slices"

	"hindsight/server/internal/ground"
	"hindsight/server/internal/install"
)

// diskPerByte is what a tank replay takes in the library, with its original, as docs/performance.md measures it.
const diskPerByte = 2.4

type installJSON struct {
	install.Install
	Replays    int    `json:"replays"`
	Minimaps   bool   `json:"minimaps"`
	DiskNeeded int64  `json:"disk_needed"`
	DiskFree   *int64 `json:"disk_free"`
}

func (s *Server) listInstalls(w http.ResponseWriter, _ *http.Request) error {
	var diskFree *int64
	if free, size, err := diskSpace(s.config.DataDir); err == nil && size > 0 {
		diskFree = &free
	}
	var installs []installJSON
	for _, found := range install.Find(s.config.HomeDir) {
		item := installJSON{Install: found, Minimaps: ground.CheckInstall(s.games, found.Dir) == nil, DiskFree: diskFree}
		for _, file := range s.queue.Find(found.Replays) {
			if file.IsReplay() {
				item.Replays++
				item.DiskNeeded += int64(diskPerByte * float64(file.Size))
			}
		}
		installs = append(installs, item)
	}
	slices.SortStableFunc(installs, func(a, b installJSON) int { return cmp.Compare(b.Replays, a.Replays) })
	return writeJSON(w, http.StatusOK, newList(installs, ""))
}
