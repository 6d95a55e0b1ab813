package packets

import "bytes"

// Avatar reads packet 0x00 up to the arena id. That is 0 in clients of early 2012, which have none.
func (r *Reader) Avatar() (player []byte, arena uint64) {
	r.ID("entity")
	r.Uint("entity_type", 2)
	if r.Left() >= 4 && int(le.Uint32(r.Rest())) != r.Left()-4 { // from 0.9.14 four more bytes come first
		r.Take(4)
	}
	r.Require(r.Uint("length", 4) == r.Left())
	player = r.ShortText("player")
	// Clients with the anonymiser put the tank's id here, as text.
	if rest := r.Rest(); len(rest) > 0 && rest[0] >= 3 && int(rest[0]) < len(rest) && len(bytes.Trim(rest[1:1+rest[0]], "0123456789")) == 0 {
		r.ShortText("session")
	}
	// The low half of an arena id is the battle's date, in Unix seconds.
	const year2010, year2100 = 1262304000, 4102444800
	if rest := r.Rest(); r.OK() && len(rest) >= 8 && le.Uint32(rest) > year2010 && le.Uint32(rest) < year2100 {
		return player, r.Uint64("arena_id")
	}
	return player, 0
}
