package web

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

var loaders = map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}

// bundles are made one at a time, since that takes tens of megabytes.
var bundles = struct {
	sync.Mutex
	byName map[string][]byte
}{byName: map[string][]byte{}}

// Read returns a file of Files. A script or a style sheet comes with all that it imports,
// or a browser would ask for 160 files each time that it opens a battle.
func Read(name string) (_ []byte, err error) {
	content, err := Files.ReadFile(name)
	if err != nil || !isBundled(name) {
		return content, err
	}
	bundles.Lock()
	defer bundles.Unlock()
	if bundles.byName[name] == nil {
		bundles.byName[name], err = bundle(name)
	}
	return bundles.byName[name], err
}

// isBundled leaves out the catalogue, which differs by reader, and the libraries, which are large and seldom needed.
func isBundled(name string) bool {
	return loaders[path.Ext(name)] != api.LoaderNone && !strings.Contains(name, "/vendor/")
}

func bundle(name string) ([]byte, error) {
	embedded := api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(from api.OnResolveArgs) (api.OnResolveResult, error) {
			to := path.Join("/", path.Dir(from.Importer), from.Path)
			return api.OnResolveResult{Path: to, Namespace: "web", External: !isBundled(to)}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			content, err := Files.ReadFile(file.Path[1:])
			return api.OnLoadResult{Contents: new(string(content)), Loader: loaders[path.Ext(file.Path)]}, err
		})
	}}
	result := api.Build(api.BuildOptions{EntryPoints: []string{name}, Bundle: true, Format: api.FormatESModule, Plugins: []api.Plugin{embedded}})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle %s: %s", name, result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}
