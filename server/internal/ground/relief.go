package ground

import (
	"context"
	"fmt"
	"hash/fnv"

	"hindsight/store"
)

const (
	pictureSize = 1536
	tileSize    = 512
	// MaxZoom is the deepest Tile: 16,384 pixels across the map.
	MaxZoom = 5
	// maxBattles bounds the work. More would hardly change the picture.
	maxBattles = 100
)

// Tile is one square of a map that is cut into 2^Zoom by 2^Zoom, from the north-west. The zero value is the whole map.
type Tile struct{ Zoom, Column, Row int }

// Relief draws the ground, or a part of it, from the newest battles on the map.
func (f *Finder) Relief(ctx context.Context, q Query, tile Tile) (Picture, error) {
	replay := q.Replay
	onMap, err := f.library.Battles(ctx, store.Filter{Game: replay.Game, Map: replay.Map.Key})
	if err != nil {
		return Picture{}, err
	}
	var battles []store.Battle
	versions, arenas := fnv.New64a(), map[string]bool{}
	for _, battle := range onMap {
		// A demo's hills are invented, and must not mix with real ones.
		if battle.Replay == replay.ID && q.Alone || !q.Alone && battle.Simulated == replay.Simulated && len(battles) < maxBattles {
			battles, arenas[battle.Arena] = append(battles, battle), true
			fmt.Fprintln(versions, battle.Version())
		}
	}
	key := fmt.Sprint(versions.Sum64(), replay.Map.Bounds)
	draw := func() ([]byte, error) {
		// Other requests may wait for the same terrain, so cancelling this one does not stop it.
		t, err := f.terrains.get(key, func() (*terrain, error) { return survey(context.WithoutCancel(ctx), replay.Map.Bounds, battles) })
		if err != nil {
			return nil, err
		}
		var landscape string
		if game, ok := q.Game.(illustrated); ok {
			landscape = game.Landscape(replay.Map.Key)
		}
		return encodeJPEG(t.paint(palettes[landscape], tile))
	}
	picture := Picture{Source: "relief", Battles: len(arenas)}
	if tile.Zoom > 0 { // tiles are quick to draw, and would push whole pictures out of the cache
		picture.Data, err = draw()
	} else {
		picture.Data, err = f.jpegs.get(key, draw)
	}
	return picture, err
}
