package world

import (
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
)

// masterKey identifies the master that a player's entities of one type share.
type masterKey struct {
	player *patch.Node
	typeID int32
}

func (s masterKey) master() *patch.Node { return s.player.Get(schema.PlayerMasters).At(s.typeID) }

// masters remembers the full health of each shared master in use, so that entities
// are rescanned only when it changes.
type masters map[masterKey]float64

// of returns an entity's own master or its shared one, or nil.
func (ms masters) of(world, entity *patch.Node) *patch.Node {
	master := entity.Get(schema.EntityOwnMaster)
	if master == nil {
		s := masterKey{world.Get(schema.WorldPlayers).At(entity.Int(schema.EntityOwner)), entity.Int(schema.EntityType)}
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
	s := masterKey{touch.Owner, touch.Key}
	hp, inUse := ms[s]
	return touch.Whole || (inUse && hp != s.master().Number(schema.MasterHP))
}
