package atlas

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

// Ground is a picture that covers a map's bounds.
type Ground struct {
	Picture []byte
	// Source is "picture", "folder", "install" or "relief".
	Source string
	// Battles is how many a relief is drawn from.
	Battles int
}

// Grounds finds the best picture that there is for a map.
type Grounds struct {
	library            *store.Store
	folder, installDir string

	drawn   *lru.Cache[string, []byte]
	drawing singleflight.Group
}

// NewGrounds looks in a folder of pictures and in a game's install; either may be empty.
func NewGrounds(library *store.Store, folder, installDir string) *Grounds {
	const picturesKept = 32 // about 300 KB each
	drawn, _ := lru.New[string, []byte](picturesKept)
	return &Grounds{library: library, folder: folder, installDir: installDir, drawn: drawn}
}

// For returns the ground of a replay's map.
func (g *Grounds) For(ctx context.Context, game timeline.Game, replay *store.Replay) (Ground, error) {
	key := replay.Map.Key
	if picture, err := g.library.MapPicture(ctx, key); picture != nil || err != nil {
		return Ground{Picture: picture, Source: "picture"}, err
	}
	if picture := g.fromFolder(key); picture != nil {
		return Ground{Picture: picture, Source: "folder"}, nil
	}
	if install, ok := game.(timeline.MinimapReader); ok && g.installDir != "" {
		picture, err := g.draw("install "+key, func() (image.Image, error) { return install.Minimap(g.installDir, key) })
		if err == nil {
			return Ground{Picture: picture, Source: "install"}, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			slog.Warn("could not read the install's minimap", "map", key, "error", err)
		}
	}
	return g.relief(ctx, replay)
}

func (g *Grounds) fromFolder(key string) []byte {
	// The key comes from an uploaded file, so it may name nothing outside the folder.
	if g.folder == "" || !filepath.IsLocal(key) {
		return nil
	}
	for _, extension := range []string{".png", ".jpg", ".jpeg", ".webp"} {
		if picture, err := os.ReadFile(filepath.Join(g.folder, key+extension)); err == nil {
			return picture
		}
	}
	return nil
}

func (g *Grounds) relief(ctx context.Context, replay *store.Replay) (Ground, error) {
	onMap, err := g.library.Battles(ctx, store.Filter{Game: replay.Game, Map: replay.Map.Key})
	if err != nil {
		return Ground{}, err
	}
	var battles []store.Battle
	versions := fnv.New64a()
	for _, battle := range onMap {
		// A demo's hills are invented, and must not mix with real ones.
		if battle.Simulated == replay.Simulated {
			battles = append(battles, battle)
			fmt.Fprintln(versions, battle.Version())
		}
	}
	picture, err := g.draw(fmt.Sprint(versions.Sum64(), replay.Map.Bounds), func() (image.Image, error) {
		// Others may be waiting for the same picture, so one leaving does not stop it.
		return Relief(context.WithoutCancel(ctx), replay.Map.Bounds, battles)
	})
	return Ground{picture, "relief", len(battles)}, err
}

// draw makes a JPEG once for each name.
func (g *Grounds) draw(name string, paint func() (image.Image, error)) ([]byte, error) {
	if picture, ok := g.drawn.Get(name); ok {
		return picture, nil
	}
	picture, err, _ := g.drawing.Do(name, func() (any, error) {
		var file bytes.Buffer
		painted, err := paint()
		if err == nil {
			err = jpeg.Encode(&file, painted, &jpeg.Options{Quality: 92})
		}
		if err == nil {
			g.drawn.Add(name, file.Bytes())
		}
		return file.Bytes(), err
	})
	return picture.([]byte), err
}
