package facts

import (
	"cmp"
	_ "embed" // the tables
	"fmt"
	"regexp"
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
	index := vehicleIndex{map[string]timeline.Vehicle{}, map[int]timeline.Vehicle{}, map[string]int{}}
	sharing := map[int][]timeline.Vehicle{}
	for row := range Rows(vehicleTable) {
		tier, _ := strconv.Atoi(row[3])
		nation, bare, _ := strings.Cut(row[0], ":")
		vehicle := timeline.Vehicle{Key: row[0], Name: cmp.Or(row[1], bare), Class: row[2], Tier: tier}
		index.byTag[vehicle.Key] = vehicle
		if id, err := strconv.Atoi(row[4]); err == nil {
			number := id<<8 | slices.Index(nations, nation)<<4 | 1
			index.types[vehicle.Key], sharing[number] = number, append(sharing[number], vehicle)
		}
	}
	for number, all := range sharing {
		for _, vehicle := range all {
			// Today's tags, such as R04_T-34, start with an index.
			if tagIndex, _ := splitTag(vehicle.Key); tagIndex >= 0 || index.byType[number].Key == "" {
				index.byType[number] = newestOf(vehicle, all)
			}
			if newest := newestOf(vehicle, all); newest.Key != vehicle.Key {
				vehicle.FormerKey, vehicle.Key = vehicle.Key, newest.Key
				index.byTag[vehicle.FormerKey] = vehicle
			}
		}
	}
	return index
})

// newestOf returns today's row for a vehicle, among those with its number. A
// renamed vehicle keeps its name or the end of its tag, and gets a higher index.
func newestOf(vehicle timeline.Vehicle, sharing []timeline.Vehicle) timeline.Vehicle {
	newest := vehicle
	for _, other := range sharing {
		index, model := splitTag(other.Key)
		newestIndex, newestModel := splitTag(newest.Key)
		if index > newestIndex && (other.Name == newest.Name || strings.EqualFold(model, newestModel)) {
			return newestOf(other, sharing)
		}
	}
	return newest
}

var indexedTag = regexp.MustCompile(`^\w+:(?:R|G|A|Ch|F|GB|J|Cz|S|Pl|It)(\d{2,})_(.+)$`)

// splitTag splits "ussr:R04_T-34" into 4 and "T-34". Tags before 0.9.12 have no index, which gives -1.
func splitTag(tag string) (index int, model string) {
	if parts := indexedTag.FindStringSubmatch(tag); parts != nil {
		index, _ = strconv.Atoi(parts[1])
		return index, parts[2]
	}
	return -1, tag[strings.IndexByte(tag, ':')+1:]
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
