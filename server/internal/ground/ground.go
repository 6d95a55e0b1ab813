// Package ground finds the background picture of a map, or draws a relief from
// the battles on it.
package ground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"image/jpeg"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

// Picture is an image file that covers a map's bounds.
type Picture struct {
	Data []byte
	// Source is "picture", "folder", "install" or "relief".
	Source string
	// Battles is how many a relief is drawn from.
	Battles int
}

// Finder finds the best picture that there is for a map.
type Finder struct {
	library            *store.Store
	folder, installDir string

	cache   *lru.Cache[string, []byte]
	drawing singleflight.Group
}

// NewFinder makes a Finder that also looks in a folder of pictures and in a game's
// install. Either path may be empty.
func NewFinder(library *store.Store, folder, installDir string) *Finder {
	const cacheSize = 32 // about 300 KB each
	cache, _ := lru.New[string, []byte](cacheSize)
	return &Finder{library: library, folder: folder, installDir: installDir, cache: cache}
}

// Find returns the picture of a replay's map. A relief is drawn from all the replays on it, or from the one named only.
func (f *Finder) Find(ctx context.Context, game timeline.Game, replay *store.Replay, only string) (Picture, error) {
	key := replay.Map.Key
	if picture, err := f.library.MapPicture(ctx, key); picture != nil || err != nil {
		return Picture{Data: picture, Source: "picture"}, err
	}
	if picture := f.fromFolder(key); picture != nil {
		return Picture{Data: picture, Source: "folder"}, nil
	}
	if install, ok := game.(timeline.MinimapReader); ok && f.installDir != "" {
		picture, err := f.cachedJPEG("install "+key, func() (image.Image, error) { return install.Minimap(f.installDir, key) })
		if err == nil {
			return Picture{Data: picture, Source: "install"}, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			slog.Warn("could not read the install's minimap", "map", key, "error", err)
		}
	}
	return f.relief(ctx, replay, only)
}

func (f *Finder) fromFolder(key string) []byte {
	// The key comes from an uploaded file, so it may name nothing outside the folder.
	if f.folder == "" || !filepath.IsLocal(key) {
		return nil
	}
	for _, extension := range []string{".png", ".jpg", ".jpeg", ".webp"} {
		if picture, err := os.ReadFile(filepath.Join(f.folder, key+extension)); err == nil {
			return picture
		}
	}
	return nil
}

func (f *Finder) relief(ctx context.Context, replay *store.Replay, only string) (Picture, error) {
	onMap, err := f.library.Battles(ctx, store.Filter{Game: replay.Game, Map: replay.Map.Key})
	if err != nil {
		return Picture{}, err
	}
	var battles []store.Battle
	versions, arenas := fnv.New64a(), map[string]bool{}
	for _, battle := range onMap {
		// A demo's hills are invented, and must not mix with real ones.
		if battle.Simulated == replay.Simulated && (only == "" || only == battle.Replay) {
			battles, arenas[battle.Arena] = append(battles, battle), true
			fmt.Fprintln(versions, battle.Version())
		}
	}
	picture, err := f.cachedJPEG(fmt.Sprint(versions.Sum64(), replay.Map.Bounds), func() (image.Image, error) {
		// Other requests may wait for the same picture, so cancelling this one does not stop it.
		return drawRelief(context.WithoutCancel(ctx), replay.Map.Bounds, battles)
	})
	return Picture{picture, "relief", len(arenas)}, err
}

// cachedJPEG returns the JPEG of that name, and calls paint only if it is not in the cache.
func (f *Finder) cachedJPEG(name string, paint func() (image.Image, error)) ([]byte, error) {
	if picture, ok := f.cache.Get(name); ok {
		return picture, nil
	}
	picture, err, _ := f.drawing.Do(name, func() (any, error) {
		var file bytes.Buffer
		painted, err := paint()
		if err == nil {
			err = jpeg.Encode(&file, painted, &jpeg.Options{Quality: 92})
		}
		if err == nil {
			f.cache.Add(name, file.Bytes())
		}
		return file.Bytes(), err
	})
	return picture.([]byte), err
}
