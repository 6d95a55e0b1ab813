package results

import (
	"bytes"
	"encoding/json"

	"hindsight/decoder/timeline"
)

// personal is the part of the results that only the recorder gets, for one tank.
// A cost is a list: credits first, then other currencies.
type personal struct {
	Credits    figure   `json:"credits"`
	Repair     figure   `json:"autoRepairCost"`
	Ammunition []figure `json:"autoLoadCost"`
	Supplies   []figure `json:"autoEquipCost"`
	Directives []figure `json:"autoEquipBoostersCost"`
	Marks      figure   `json:"marksOnGun"`
	Rating     figure   `json:"damageRating"`
}

// personals has one item for each tank that the recorder drove.
type personals []personal

// UnmarshalJSON reads one tank's figures, or from 0.9.8 an object of those by the tank's type.
func (p *personals) UnmarshalJSON(text []byte) error {
	var parts map[string]json.RawMessage
	_ = json.Unmarshal(text, &parts) // another type leaves it empty
	if parts["credits"] != nil {
		parts = map[string]json.RawMessage{"": text}
	}
	for key, part := range parts {
		var one personal
		if key != "avatar" && bytes.HasPrefix(part, []byte("{")) {
			_ = json.Unmarshal(part, &one) // a field of another type stays unknown
			*p = append(*p, one)
		}
	}
	return nil
}

// figures returns the recorder's money and marks. A cost that the game did not
// charge, because automatic resupply was off, is not in the file and counts as 0.
func (p personals) figures() timeline.Result {
	figures := timeline.Result{}
	for _, one := range p {
		if !one.Credits.known {
			continue
		}
		costs := one.Repair.value
		for _, cost := range [][]figure{one.Ammunition, one.Supplies, one.Directives} {
			if len(cost) > 0 {
				costs += cost[0].value
			}
		}
		figures["credits"] += one.Credits.value
		figures["costs"] += costs
		figures["profit"] += one.Credits.value - costs
	}
	// The rating is 0 for tanks and modes that have no marks.
	if len(p) == 1 && p[0].Rating.value > 0 && p[0].Rating.value <= 100 {
		figures["marks"], figures["mark_percentage"] = p[0].Marks.value, p[0].Rating.value
	}
	return figures
}
