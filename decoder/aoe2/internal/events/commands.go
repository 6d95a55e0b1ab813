package events

import (
	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// The fields that can name the player who gave a command, most reliable first. A
// comm_player_id is the player's number in the network session, which is usually the
// same as in the game.
var (
	playerFields        = []string{"player_id", "unit_player_id", "from_player_id", "player_id1"}
	unitFields          = []string{"unit_ids", "building_ids", "unit_id", "building_id"}
	networkPlayerFields = []string{"comm_player_id", "comm_player"}
)

func (w *Writer) readCommand(data []byte) {
	var command cade.Command
	if cade.Unmarshal(data, &command) != nil {
		w.Unreadable++
		return
	}
	kind, fields := cade.Describe(&command)
	if kind == cade.Unknown {
		w.Unknown++
	}
	e := w.newEvent(kind)
	if player := w.commandPlayer(fields); player > 0 {
		e = w.playerEvent(kind, player)
	}
	if target := number(fields["target_id"]); target > 0 {
		e.Target = &target
	}
	e.At, e.Detail = commandLocation(fields), fields
	if w.err == nil {
		w.err = w.out.Command(e)
	}
}

func (w *Writer) commandPlayer(fields map[string]any) int32 {
	for _, name := range playerFields {
		if player := number(fields[name]); player > 0 {
			return player
		}
	}
	for _, name := range unitFields {
		if id := number(fields[name]); id > 0 {
			if info := w.info(id); info.Class != world.Absent && info.Owner > 0 {
				return info.Owner
			}
		}
	}
	for _, name := range networkPlayerFields {
		if player := number(fields[name]); player > 0 {
			return player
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

func commandLocation(fields map[string]any) *timeline.Point {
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
