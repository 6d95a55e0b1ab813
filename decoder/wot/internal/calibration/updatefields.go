package calibration

import (
	"cmp"
	"slices"
	"strconv"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/pickle"
)

// updateItems returns the names of the items in an arena update of so many items.
func (p Pickles) updateItems(kind, count int) []string {
	switch {
	case kind == UpdateAdded || kind == UpdateChanged:
		return p
	case kind == UpdatePeriod:
		return []string{"period", "ends", "period_length", "outcome"}
	case kind == UpdateKill && count == 3:
		return []string{"victim", "killer", "reason"}
	case kind == UpdateKill:
		return []string{"victim", "killer", "equipment", "reason"}
	case kind == UpdateCapture && count < 6:
		return []string{"team", "base", "points", "stopped"}
	case kind == UpdateCapture:
		return []string{"team", "base", "points", "seconds_left", "invaders", "stopped"}
	case kind == UpdateCaptured:
		return []string{"team", "base"}
	}
	return nil
}

// nameUpdate names the items of the arena update that was just noted. Those with a
// name also become fields of the packet, beside the pickle that keeps them by number.
func (p Pickles) nameUpdate(d *Decoder, kind int) {
	whole := &d.Fields[len(d.Fields)-1]
	if kind == UpdateRoster {
		whole.Fields = itemsOf(*whole)
		for i, member := range whole.Fields {
			whole.Fields[i].Fields = named(itemsOf(member), p)
		}
		return
	}
	items := itemsOf(*whole)
	for i, item := range named(items, p.updateItems(kind, len(items))) {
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
