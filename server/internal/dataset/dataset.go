// Package dataset writes many replays as Parquet tables, one folder for each.
package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"sync/atomic"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/heatmap"
	"hindsight/store"
)

const (
	// ManifestFile is written last. Spark and Trino skip a name that starts with an underscore.
	ManifestFile = "_manifest.json"
	// OtherReplays is the folder for the replays of a battle other than its best.
	OtherReplays = "other_replays"
)

// Manifest says what an export holds and what it leaves out.
type Manifest struct {
	Battles      int `json:"battles"`
	OtherReplays int `json:"other_replays"`
	// Simulated means that all of the battles are. Otherwise none is.
	Simulated bool `json:"simulated"`
	LeftOut   struct {
		Simulated  int `json:"simulated"`
		NotDecoded int `json:"not_decoded"`
	} `json:"left_out"`
	// Rows has the count of each table, by its folder.
	Rows map[string]int64 `json:"rows"`
}

// creator starts a file of the export. The file before it is complete by then.
type creator func(name string) (io.Writer, error)

// Export is a choice of replays that is ready to be written.
type Export struct {
	// Reserve, if set, is told how much memory the export needs in all, before it uses it.
	Reserve func(size int64) error

	library      *store.Store
	manifest     Manifest
	best, others []choice
	tables       []table
	sizes        sizes
	written      atomic.Int64
}

// choice is a replay to write, with how many replays of its battle matched.
type choice struct {
	*store.Battle
	replays int
}

// Select picks the replays that match the filter.
func Select(ctx context.Context, library *store.Store, filter store.Filter) (*Export, error) {
	onlyBest := filter.OnePerBattle
	filter.OnePerBattle = false
	decoded, err := library.Battles(ctx, filter)
	if err != nil {
		return nil, err
	}
	all, err := library.List(ctx, filter, "added", store.Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	notDecoded := max(0, all.Total-len(decoded))
	// Two players of one replay can match a name.
	decoded = slices.CompactFunc(decoded, func(a, b store.Battle) bool { return a.Replay == b.Replay })
	matches := heatmap.PreferReal(decoded)
	slices.Reverse(matches) // the oldest first
	e := &Export{library: library, tables: tables, sizes: defaultSizes}
	if e.best, e.others = splitByBattle(matches); onlyBest {
		e.others = nil
	}
	e.manifest = Manifest{Battles: len(e.best), OtherReplays: len(e.others), Simulated: len(matches) > 0 && matches[0].Simulated, Rows: map[string]int64{}}
	e.manifest.LeftOut.Simulated, e.manifest.LeftOut.NotDecoded = len(decoded)-len(matches), notDecoded
	return e, nil
}

// splitByBattle parts the best replay of each battle from the others, and keeps their order.
func splitByBattle(matches []store.Battle) (best, others []choice) {
	leaders, counts := map[string]*store.Battle{}, map[string]int{}
	for i := range matches {
		b := &matches[i]
		counts[b.Arena]++
		// The id breaks a tie, so that any library with these files picks the same.
		if leader := leaders[b.Arena]; leader == nil || cmp.Or(cmp.Compare(b.Coverage, leader.Coverage), cmp.Compare(leader.Replay, b.Replay)) > 0 {
			leaders[b.Arena] = b
		}
	}
	for i := range matches {
		if b := &matches[i]; leaders[b.Arena] == b {
			best = append(best, choice{b, counts[b.Arena]})
		} else {
			others = append(others, choice{b, counts[b.Arena]})
		}
	}
	return best, others
}

// Manifest returns the counts. Its Rows are filled in by writing.
func (e *Export) Manifest() Manifest { return e.manifest }

// Written returns the bytes of the tables so far. It may be called during the writing.
func (e *Export) Written() int64 { return e.written.Load() }

// write goes table by table, so that only one file is open and one row group in memory.
func (e *Export) write(ctx context.Context, create creator) error {
	if err := e.reserve(0); err != nil {
		return err
	}
	err := e.writeTables(ctx, create, "", e.best)
	if err == nil && len(e.others) > 0 {
		err = e.writeTables(ctx, create, OtherReplays, e.others)
	}
	if err != nil {
		return err
	}
	file, err := create(ManifestFile)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	return encoder.Encode(e.manifest)
}

// errChanged ends an export, because the tables that are written hold the replay as it was.
var errChanged = timeline.Refuse(store.ErrNoDecoding, "A replay was deleted or decoded again during the export. Export again.")

func (e *Export) writeTables(ctx context.Context, create creator, parent string, chosen []choice) error {
	for _, table := range e.tables {
		folder := path.Join(parent, table.name)
		rows, err := table.write(ctx, e, parts{create, folder, e.sizes, &e.written}, chosen)
		if errors.Is(err, store.ErrNoDecoding) || errors.Is(err, timeline.ErrNotFound) {
			return errChanged
		} else if err != nil {
			return err
		}
		e.manifest.Rows[folder] = rows
	}
	return nil
}

// reserve asks for the memory of the writer and of the list of replays, and for extra bytes.
func (e *Export) reserve(extra int64) error {
	const writerMemory, perReplay = 40 << 20, 512
	if e.Reserve == nil {
		return nil
	}
	return e.Reserve(writerMemory + perReplay*int64(len(e.best)+len(e.others)) + extra)
}
