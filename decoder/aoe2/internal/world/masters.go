package world

import (
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// shared names the master that a player's entities of one type have in common.
type shared struct {
	player *patch.Node
	of     int32
}

func (s shared) master() *patch.Node { return s.player.Get(schema.PlayerMasters).At(s.of) }

// masters remembers the full health of the shared masters that are in use, so
// that only an upgrade to it costs a look at every entity.
type masters map[shared]float64

// of returns an entity's own master or its shared one, or nil.
func (ms masters) of(world, entity *patch.Node) *patch.Node {
	master := entity.Get(schema.EntityOwnMaster)
	if master == nil {
		s := shared{world.Get(schema.WorldPlayers).At(entity.Int(schema.EntityOwner)), entity.Int(schema.EntityType)}
		master = s.master()
		if _, inUse := ms[s]; !inUse {
			ms[s] = master.Number(schema.MasterHP)
		}
	}
	if !master.Is(schema.Master) {
		return nil
	}
	return master
}

func (ms masters) upgraded(touch patch.Touch) bool {
	s := shared{touch.Owner, touch.Key}
	hp, inUse := ms[s]
	return touch.Whole || (inUse && hp != s.master().Number(schema.MasterHP))
}
