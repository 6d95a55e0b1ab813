package world

import (
	"fmt"
	"math"

	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/timeline"
)

// unseen is a time in which a building differed from what one player last saw at its middle.
type unseen struct {
	ID    int32          `json:"id"`
	From  timeline.Time  `json:"from"`
	Until *timeline.Time `json:"until"`
	// Was is nil if the player has not seen it at all.
	Was *seenBuilding `json:"was"`
}

type seenBuilding struct {
	Type  int32   `json:"type"`
	Owner int32   `json:"owner"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	HP    float64 `json:"hp"`
	MaxHP float64 `json:"max_hp"`
	Alive bool    `json:"alive"`
	Built bool    `json:"built"`
}

// lastSeen has each player's items. Those with no Until yet are also found by tile and then by entity.
type lastSeen struct {
	items [maxPlayers][]*unseen
	open  map[int32]*[maxPlayers]map[int32]*unseen
	count int64
}

// noteUnseen keeps a building's old state for the players who cannot see it change. u is nil for a new one.
func (w *Watcher) noteUnseen(id int32, u *unit, now EntityInfo) {
	var was *seenBuilding
	place := now.Place()
	if u != nil && u.Class == Building && u.EntityInfo != now && Finite(u.X+u.Y+u.HP+u.maxHP) {
		was, place = &seenBuilding{u.Type, u.Owner, rounded(u.X), rounded(u.Y), rounded(u.HP), u.maxHP, u.Alive, u.Built}, u.Place()
	} else if u != nil || now.Class != Building || place == nil {
		return
	}
	tile := int32(math.Floor(place.Y))*w.world.Int(schema.WorldWidth) + int32(math.Floor(place.X))
	if tile < 0 || int(tile) >= w.world.Get(schema.WorldSight).Len() {
		return
	}
	sight := w.sightAt(tile)
	for player := range int32(maxPlayers) {
		if owns := was != nil && was.Owner == player || was == nil && now.Owner == player; !owns && w.players.byID[player].node != nil && sight>>player&1 == 0 {
			w.lastSeen.add(tile, player, &unseen{ID: id, From: w.t, Was: was})
		}
	}
}

func (l *lastSeen) add(tile, player int32, item *unseen) {
	if l.open[tile] == nil {
		l.open[tile] = new([maxPlayers]map[int32]*unseen)
	}
	open := &l.open[tile][player]
	if *open == nil {
		*open = map[int32]*unseen{}
	}
	if (*open)[item.ID] == nil {
		(*open)[item.ID], l.items[player], l.count = item, append(l.items[player], item), l.count+1
	}
}

// see ends the items on a tile for the players who have it in sight.
func (l *lastSeen) see(tile int32, sight uint32, t timeline.Time) {
	byPlayer := l.open[tile]
	for player := 0; byPlayer != nil && player < maxPlayers; player++ {
		if sight>>player&1 != 0 {
			for _, item := range byPlayer[player] {
				item.Until = new(t)
			}
			byPlayer[player] = nil
		}
	}
}

// forgetAll is for a snapshot, which does not tell what anyone saw before it.
func (l *lastSeen) forgetAll(t timeline.Time) {
	for tile := range l.open {
		l.see(tile, math.MaxUint32, t)
	}
	l.open = map[int32]*[maxPlayers]map[int32]*unseen{}
}

func (l *lastSeen) memorySize() int64 { return 400 * l.count }

func lastSeenNameOf(player int64) string { return fmt.Sprint(lastSeenName, " ", player) }

func (l *lastSeen) attach(out timeline.Sink) error {
	for player, items := range l.items {
		if len(items) == 0 {
			continue
		} else if err := timeline.AttachDocument(out, lastSeenNameOf(int64(player)), map[string]any{"items": items}); err != nil {
			return err
		}
	}
	return nil
}
