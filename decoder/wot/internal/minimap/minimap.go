// Package minimap reads a map's picture from the user's own install of the game.
package minimap

import (
	"archive/zip"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
)

// The key comes from an uploaded file, so it may be nothing but a plain name.
var plainKey = regexp.MustCompile(`^\w[\w-]{0,99}$`)

// Read returns a map's minimap. The error is fs.ErrNotExist when the install has none.
func Read(installDir, mapKey string) (image.Image, error) {
	if !plainKey.MatchString(mapKey) {
		return nil, fmt.Errorf("map %q: %w", mapKey, fs.ErrNotExist)
	}
	archive, err := zip.OpenReader(filepath.Join(installDir, "res", "packages", mapKey+".pkg"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	file, err := archive.Open("spaces/" + mapKey + "/mmap.dds")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, headerSize+maxSide*maxSide))
	if err != nil {
		return nil, err
	}
	return decodeDDS(data)
}
