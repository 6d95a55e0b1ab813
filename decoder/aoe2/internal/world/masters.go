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

func (key masterKey) master() *patch.Node { return key.player.Get(schema.PlayerMasters).At(key.typeID) }

// masters remembers the full health of each shared master in use, so that entities
// are rescanned only when it changes.
type masters map[masterKey]float64

// of returns an entity's own master or its shared one, or nil.
func (ms masters) of(world, entity *patch.Node) *patch.Node {
	master := entity.Get(schema.EntityOwnMaster)
	if master == nil {
		key := masterKey{world.Get(schema.WorldPlayers).At(entity.Int(schema.EntityOwner)), entity.Int(schema.EntityType)}
		master = key.master()
		if _, inUse := ms[key]; !inUse {
			ms[key] = master.Number(schema.MasterHP)
		}
	}
	if !master.Is(schema.Master) {
		return nil
	}
	return master
}

func (ms masters) upgraded(touch patch.Touch) bool {
	key := masterKey{touch.Owner, touch.Key}
	hp, inUse := ms[key]
	return touch.Whole || (inUse && hp != key.master().Number(schema.MasterHP))
}
