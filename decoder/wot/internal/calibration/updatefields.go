package calibration

import (
	"slices"
	"strconv"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/pickle"
)

var memberItems = []string{"tank", "descriptor", "name", "team", "alive", "ready", "team_killer", "account", "clan", 21: "alias"}

// updateItems returns the names of the items in an arena update of so many items.
func updateItems(kind, count int) []string {
	switch {
	case kind == updateAdded || kind == updateChanged:
		return memberItems
	case kind == updatePeriod:
		return []string{"period", "ends", "period_length", "outcome"}
	case kind == updateKill && count == 3:
		return []string{"victim", "killer", "reason"}
	case kind == updateKill:
		return []string{"victim", "killer", "equipment", "reason"}
	case kind == updateCapture && count < 6:
		return []string{"team", "base", "points", "stopped"}
	case kind == updateCapture:
		return []string{"team", "base", "points", "seconds_left", "invaders", "stopped"}
	case kind == updateCaptured:
		return []string{"team", "base"}
	}
	return nil
}

// nameUpdate names the items of the arena update that was just noted, and makes
// those with a name fields of the packet.
func (d *Decoder) nameUpdate(kind int, items pickle.Tuple) {
	whole := &d.Fields[len(d.Fields)-1]
	if kind == updateRoster {
		for _, member := range whole.Fields {
			rename(member.Fields, memberItems)
		}
		return
	}
	parts := whole.Fields
	if whole.Fields = nil; parts == nil { // the items of a compressed pickle share its bytes
		for i, item := range items {
			parts = append(parts, timeline.PacketField{Name: strconv.Itoa(i), Offset: whole.Offset, Length: whole.Length, Value: item})
		}
	}
	rename(parts, updateItems(kind, len(items)))
	numbered := func(f timeline.PacketField) bool { return f.Name[0] <= '9' }
	whole.Fields = slices.DeleteFunc(slices.Clone(parts), func(f timeline.PacketField) bool { return !numbered(f) })
	d.Fields = append(d.Fields, slices.DeleteFunc(parts, numbered)...)
}

func rename(fields []timeline.PacketField, names []string) {
	for i := range min(len(fields), len(names)) {
		if names[i] != "" {
			fields[i].Name = names[i]
		}
	}
}
