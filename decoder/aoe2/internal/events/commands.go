package events

import (
	"fmt"
	"strings"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/names"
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
	e.At, e.Text, e.Detail = commandLocation(fields), commandSubject(kind, fields), fields
	if w.err == nil {
		w.err = w.out.Command(e)
	}
}

// commandSubject names what is researched, made, sent or traded. The stream has only its number.
func commandSubject(kind string, fields map[string]any) string {
	amount := func(amount, attribute any) string {
		return fmt.Sprintf("%.0f %s", max(0, coordinate(amount)), resource(uint32(number(attribute))))
	}
	var amounts []string
	switch kind {
	case "research":
		return names.Technology(number(fields["tech_id"]))
	case "queue", "multi_queue":
		return names.Unit(number(fields["train_id"]))
	case "make", "build", "build_wall":
		return names.Unit(number(fields["obj_id"]))
	case "sell_commodity", "buy_commodity":
		return resource(uint32(number(fields["attr_id"])))
	case "give_attribute", "give_attribute2":
		return amount(fields["attr_amount"], fields["attr_id"])
	case "give_attributes":
		list, _ := fields["attributes"].([]any)
		for _, item := range list {
			attribute, _ := item.(map[string]any)
			amounts = append(amounts, amount(attribute["amount"], attribute["id"]))
		}
	case "give_attributes_rge":
		sizes, _ := fields["attr_amount"].([]any)
		ids, _ := fields["attr_id"].([]any)
		for i := range min(len(sizes), len(ids)) {
			amounts = append(amounts, amount(sizes[i], ids[i]))
		}
	}
	return strings.Join(amounts, ", ")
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
