package facts

import (
	_ "embed" // the tables
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hindsight/decoder/timeline"
)

var (
	//go:embed maps.tsv
	mapTable string
	//go:embed maps-by-version.tsv
	versionTable string
	//go:embed seasons.tsv
	seasonTable string
)

// Newest is a version later than any in the tables.
const Newest = "9999"

// towns are the summer maps that are built over almost entirely. The list is model-labelled.
var towns = []string{"04_himmelsdorf", "06_ensk", "17_munchen", "112_eiffel_tower_ctf", "114_czech"}

// Landscape returns "town" or the map's season: "summer", "winter", "desert", or "" if it is not listed.
// A variant may differ from its map, as Himmelsdorf in winter does, so only the exact key counts.
func Landscape(key string) string {
	if slices.Contains(towns, key) {
		return "town"
	}
	for row := range Rows(seasonTable) {
		if row[0] == key {
			return row[1]
		}
	}
	return ""
}

// layoutVersion is a map as it was from one client to another.
type layoutVersion struct {
	first, last []int
	cells       []string // four bounds, and the modes as JSON
}

type mapEntry struct {
	key, name string
	latest    layoutVersion
	versions  []layoutVersion
}

var mapsByKey = sync.OnceValue(func() map[string]*mapEntry {
	entries := map[string]*mapEntry{}
	for row := range Rows(mapTable) {
		entry := &mapEntry{key: row[0], name: row[1], latest: layoutVersion{cells: row[2:]}}
		entries[entry.key] = entry
		// The maps of 2012 have no number.
		if _, bare, _ := strings.Cut(entry.key, "_"); entries[bare] == nil {
			entries[bare] = entry
		}
	}
	for row := range Rows(versionTable) {
		if entry := entries[row[0]]; entry != nil {
			entry.versions = append(entry.versions, layoutVersion{numbers(row[1]), numbers(row[2]), row[3:]})
		}
	}
	return entries
})

func numbers(version string) []int {
	parts := make([]int, 4)
	for i, part := range strings.SplitN(version, ".", len(parts)) {
		parts[i], _ = strconv.Atoi(part)
	}
	return parts
}

// at returns the version that a client had. A client older than the table gets
// the first version that lists any modes.
func (e *mapEntry) at(version string) layoutVersion {
	client := numbers(version)
	for i, candidate := range e.versions {
		superseded := i+1 < len(e.versions) && slices.Compare(client, e.versions[i+1].first) >= 0
		expired := i+1 == len(e.versions) && slices.Compare(client, candidate.last) > 0
		if !superseded && !expired && candidate.cells[4] != "{}" {
			return candidate
		}
	}
	return e.latest
}

type modeLayout struct {
	Box     []float64              `json:"box"`
	Bases   map[int32][][2]float64 `json:"bases"`
	Spawns  map[int32][][2]float64 `json:"spawns"`
	Control [][2]float64           `json:"control"`
}

// Map returns a map as it was in one mode and client version, or nil. Some have no Name.
func Map(key, mode, version string) *timeline.Map {
	entry := mapsByKey()[key]
	if entry == nil {
		return nil
	}
	cells := entry.at(version).cells
	m := &timeline.Map{Key: entry.key, Name: entry.name}
	for i := range m.Bounds {
		m.Bounds[i], _ = strconv.ParseFloat(cells[i], 64)
	}
	var layouts map[string]modeLayout
	if json.Unmarshal([]byte(cells[4]), &layouts) != nil || m.Bounds[0] >= m.Bounds[2] {
		return nil
	}
	layout := layouts[mode]
	copy(m.Bounds[:], layout.Box)
	m.Bases = append(places(layout.Bases), places(map[int32][][2]float64{0: layout.Control})...)
	m.Spawns, m.Sides = places(layout.Spawns), entry.sides()
	return m
}

// sides returns where teams 1 and 2 start in today's standard mode, so that they are the same in every version.
func (e *mapEntry) sides() []timeline.Point {
	var layouts map[string]modeLayout
	_ = json.Unmarshal([]byte(e.latest.cells[4]), &layouts) // a bad row has no sides
	for _, mode := range []string{"ctf", "ctf30x30"} {
		starts := Starts(&timeline.Map{Bases: places(layouts[mode].Bases), Spawns: places(layouts[mode].Spawns)})
		if len(starts) == 2 {
			return []timeline.Point{starts[1], starts[2]}
		}
	}
	return nil
}

// Starts returns where each team starts: at its spawns, or else at its base.
func Starts(m *timeline.Map) map[int32]timeline.Point {
	starts := map[int32]timeline.Point{}
	for _, list := range [][]timeline.Place{m.Bases, m.Spawns} {
		byTeam := map[int32][]timeline.Point{}
		for _, place := range list {
			byTeam[place.Team] = append(byTeam[place.Team], place.Point)
		}
		for team, points := range byTeam {
			starts[team] = Centre(points)
		}
	}
	return starts
}

// Centre returns the mean of some points, to the metre.
func Centre(points []timeline.Point) (centre timeline.Point) {
	for _, p := range points {
		centre.X, centre.Y = centre.X+p.X, centre.Y+p.Y
	}
	return timeline.Point{X: math.Round(centre.X / float64(len(points))), Y: math.Round(centre.Y / float64(len(points)))}
}

func places(byTeam map[int32][][2]float64) []timeline.Place {
	var all []timeline.Place
	for _, team := range slices.Sorted(maps.Keys(byTeam)) {
		for _, at := range byTeam[team] {
			all = append(all, timeline.Place{Team: team, Point: timeline.Point{X: at[0], Y: at[1]}})
		}
	}
	return all
}
