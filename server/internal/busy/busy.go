// Package busy has the error of a server that is at one of its limits.
package busy

import "errors"

// Err means that the same request may succeed later. It becomes 503 with Retry-After.
var Err = errors.New("busy")
