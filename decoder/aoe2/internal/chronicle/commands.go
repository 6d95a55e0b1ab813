package chronicle

import (
	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// Where commands keep who gave them, in order of trust. A comm_player_id is a
// seat in the network session, which is usually the player's number too.
var (
	playerFields = []string{"player_id", "unit_player_id", "from_player_id", "player_id1"}
	unitFields   = []string{"unit_ids", "building_ids", "unit_id", "building_id"}
	seatFields   = []string{"comm_player_id", "comm_player"}
)

func (c *Chronicle) readCommand(data []byte) {
	var command cade.Command
	if cade.Unmarshal(data, &command) != nil {
		c.Unreadable++
		return
	}
	kind, fields := cade.Describe(&command)
	if kind == cade.Unknown {
		c.Unknown++
	}
	e := c.event(kind)
	if player := c.commander(fields); player > 0 {
		e = c.byPlayer(kind, player)
	}
	if target := number(fields["target_id"]); target > 0 {
		e.Target = &target
	}
	e.At, e.Detail = place(fields), fields
	if c.err == nil {
		c.err = c.out.Command(e)
	}
}

func (c *Chronicle) commander(fields map[string]any) int32 {
	for _, name := range playerFields {
		if player := number(fields[name]); player > 0 {
			return player
		}
	}
	for _, name := range unitFields {
		if id := number(fields[name]); id > 0 {
			if body := c.body(id); body.Class != world.Absent && body.Owner > 0 {
				return body.Owner
			}
		}
	}
	for _, name := range seatFields {
		if seat := number(fields[name]); seat > 0 {
			return seat
		}
	}
	return 0
}

// first returns the first of a list, or any other value as it is.
func first(value any) any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return value
}

func number(value any) int32 {
	switch n := first(value).(type) {
	case int32:
		return n
	case uint32:
		return int32(n)
	}
	return 0
}

func place(fields map[string]any) *timeline.Point {
	for _, name := range []string{"location", "location1", "waypoints"} {
		point, _ := first(fields[name]).(map[string]any)
		x, y := coordinate(point["x"]), coordinate(point["y"])
		if x >= 0 && y >= 0 {
			return &timeline.Point{X: x, Y: y}
		}
	}
	return nil
}

// coordinate is negative for "nowhere", as in the game.
func coordinate(value any) float64 {
	switch n := value.(type) {
	case float64:
		return n
	case uint32:
		return float64(int32(n))
	}
	return -1
}
