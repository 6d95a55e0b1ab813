package calibration

import (
	"cmp"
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

// nameUpdate names the items of the arena update that was just noted. Those with a
// name also become fields of the packet, beside the pickle that keeps them by number.
func (d *Decoder) nameUpdate(kind int) {
	whole := &d.Fields[len(d.Fields)-1]
	if kind == updateRoster {
		whole.Fields = itemsOf(*whole)
		for i, member := range whole.Fields {
			whole.Fields[i].Fields = named(itemsOf(member), memberItems)
		}
		return
	}
	items := itemsOf(*whole)
	for i, item := range named(items, updateItems(kind, len(items))) {
		if item.Name != items[i].Name {
			d.Fields = append(d.Fields, item)
		}
	}
}

// itemsOf returns a tuple's items as fields. Those of a compressed pickle share its bytes.
func itemsOf(tuple timeline.PacketField) (items []timeline.PacketField) {
	if tuple.Fields != nil {
		return tuple.Fields
	}
	for i, item := range pickle.AsTuple(tuple.Value) {
		items = append(items, timeline.PacketField{Name: strconv.Itoa(i), Offset: tuple.Offset, Length: tuple.Length, Value: item})
	}
	return items
}

// named returns a copy of the items, with the names that are known.
func named(items []timeline.PacketField, names []string) []timeline.PacketField {
	items = slices.Clone(items)
	for i := range min(len(items), len(names)) {
		items[i].Name = cmp.Or(names[i], items[i].Name)
	}
	return items
}
