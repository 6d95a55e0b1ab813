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

func keyOf(world, entity *patch.Node) masterKey {
	return masterKey{world.Get(schema.WorldPlayers).At(entity.Int(schema.EntityOwner)), entity.Int(schema.EntityType)}
}

// masterOf returns an entity's own master or its shared one, or nil.
func masterOf(world, entity *patch.Node) *patch.Node {
	master := entity.Get(schema.EntityOwnMaster)
	if master == nil {
		master = keyOf(world, entity).master()
	}
	if !master.Is(schema.Master) {
		return nil
	}
	return master
}

// of is masterOf, and notes that a shared master is in use.
func (ms masters) of(world, entity *patch.Node) *patch.Node {
	if key := keyOf(world, entity); entity.Get(schema.EntityOwnMaster) == nil {
		if _, inUse := ms[key]; !inUse {
			ms[key] = key.master().Number(schema.MasterHP)
		}
	}
	return masterOf(world, entity)
}

func (ms masters) upgraded(touch patch.Touch) bool {
	key := masterKey{touch.Owner, touch.Key}
	hp, inUse := ms[key]
	return touch.Whole || (inUse && hp != key.master().Number(schema.MasterHP))
}
