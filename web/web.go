// Package web is the browser UI: native ES modules, embedded as they are.
package web

import "embed"

// Files holds the folder "static".
//
//go:embed static
var Files embed.FS
