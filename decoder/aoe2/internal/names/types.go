package names

import (
	_ "embed" // for the table
	"fmt"
	"strconv"
	"strings"
	"sync"
)

//go:embed types.tsv
var typesTSV string

// Type is a type of entity as the game defines it.
type Type struct {
	Name string
	// Level is the master's `type`, such as 70 for a unit and 80 for a building. It is 0 if unknown.
	Level int32
	// Group is its `object_group`, such as 4 for villagers.
	Group int32
}

var types = sync.OnceValue(func() map[int32]Type {
	types := map[int32]Type{}
	for line := range strings.Lines(typesTSV) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		level, _ := strconv.Atoi(cells[2])
		group, _ := strconv.Atoi(cells[3])
		if id, err := strconv.Atoi(cells[0]); err == nil {
			types[int32(id)] = Type{cells[1], int32(level), int32(group)}
		}
	}
	return types
})

// TypeOf returns the zero Type for an id that is not listed.
func TypeOf(id int32) Type { return types()[id] }

// Unit names a type of entity.
func Unit(id int32) string {
	if name := TypeOf(id).Name; name != "" {
		return name
	}
	return fmt.Sprintf("Type %d", id)
}
