package world

import (
	"errors"

	"hindsight/decoder/aoe2/internal/schema"
)

// A tile's terrain and elevation share one number, as do its sight bits: who
// sees it in the low half, and who has explored it in the high half.
const highHalf = 16

func (w *Watcher) terrainAt(index int32) uint32 {
	tile := w.world.Get(schema.WorldTiles).At(index)
	return uint32(uint16(tile.Int(schema.TileTerrain))) | uint32(tile.Int(schema.TileElevation))<<highHalf
}

func (w *Watcher) sightAt(index int32) uint32 {
	return uint32(int64(w.world.NumberAt(schema.WorldSight, index)))
}

// readTiles ends the frame for terrain and fog. The flags ask it to read every tile
// of the terrain or of the fog.
func (w *Watcher) readTiles(allTiles, allSight bool) error {
	width, height := w.world.Int(schema.WorldWidth), w.world.Int(schema.WorldHeight)
	w.terrain.SetSize(w.t, width, height)
	w.fog.SetSize(w.t, width, height)
	if width > 0 && height > 0 {
		w.size = [2]int32{max(w.size[0], width), max(w.size[1], height)}
	}
	var terrainErr, fogErr error
	if allTiles {
		terrainErr = w.terrain.SetAll(w.t, w.world.Get(schema.WorldTiles).Len(), w.terrainAt)
	}
	if allSight {
		fogErr = w.fog.SetAll(w.t, w.world.Get(schema.WorldSight).Len(), w.sightAt)
	}
	return errors.Join(terrainErr, fogErr, w.terrain.Commit(w.t), w.fog.Commit(w.t))
}
