// Package web is the browser UI: native ES modules, which are bundled as they are served.
package web

import "embed"

// Files holds the folder "static".
//
//go:embed static
var Files embed.FS
