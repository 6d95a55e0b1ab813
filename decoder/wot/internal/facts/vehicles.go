package facts

import (
	"cmp"
	_ "embed" // the tables
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hindsight/decoder/timeline"
)

//go:embed vehicles.tsv
var vehicleTable string

// nations are in the order of their numbers.
var nations = []string{"ussr", "germany", "usa", "china", "france", "uk", "japan", "czech", "sweden", "poland", "italy"}

type vehicleIndex struct {
	byTag  map[string]timeline.Vehicle
	byType map[int]timeline.Vehicle
	types  map[string]int
}

var vehicles = sync.OnceValue(func() vehicleIndex {
	g := vehicleIndex{map[string]timeline.Vehicle{}, map[int]timeline.Vehicle{}, map[string]int{}}
	for row := range rows(vehicleTable) {
		tier, _ := strconv.Atoi(row[3])
		nation, bare, _ := strings.Cut(row[0], ":")
		vehicle := timeline.Vehicle{Key: row[0], Name: cmp.Or(row[1], bare), Class: row[2], Tier: tier}
		g.byTag[vehicle.Key] = vehicle
		if id, err := strconv.Atoi(row[4]); err == nil {
			number := id<<8 | slices.Index(nations, nation)<<4 | 1
			g.types[vehicle.Key] = number
			// A renamed vehicle has several rows. Today's tags, such as R04_T-34, start with an index.
			if _, taken := g.byType[number]; !taken || indexed(vehicle.Key) {
				g.byType[number] = vehicle
			}
		}
	}
	return g
})

func indexed(tag string) bool {
	_, name, _ := strings.Cut(tag, ":")
	index, _, found := strings.Cut(name, "_")
	number := strings.TrimLeft(index, "ABCFGIJPRShlptz")
	_, err := strconv.Atoi(number)
	return found && err == nil && len(number) >= 2 && number != index
}

// Vehicle looks a vehicle up by its tag, such as "ussr:R04_T-34", or else by
// its type number. An unknown one has its tag as its name. With neither a tag
// nor a number the answer is nil.
func Vehicle(tag string, typeNumber int) *timeline.Vehicle {
	if vehicle, ok := vehicles().byTag[tag]; ok {
		return &vehicle
	}
	// Numbers are reused, and differ between publishers, so they never overrule a tag.
	if tag != "" {
		return &timeline.Vehicle{Key: tag, Name: tag[strings.IndexByte(tag, ':')+1:]}
	}
	if vehicle, ok := vehicles().byType[typeNumber]; ok {
		return &vehicle
	}
	if typeNumber == 0 {
		return nil
	}
	return &timeline.Vehicle{Key: fmt.Sprint("type:", typeNumber), Name: fmt.Sprint("Vehicle ", typeNumber)}
}

// TypeNumber returns the number that the game has for a tag, or 0.
func TypeNumber(tag string) int { return vehicles().types[tag] }
