package ground

import (
	"bytes"
	"image"
	_ "image/jpeg" // map pictures may be JPEG,
	_ "image/png"  // PNG
	"sync"

	_ "golang.org/x/image/webp" // or WebP

	"hindsight/decoder/timeline"
)

const maxPictureSide = 8192

// checking lets one picture be decoded at a time, because the largest take hundreds of megabytes.
var checking sync.Mutex

// CheckPicture refuses a file that is not a whole picture of a size that can be shown.
func CheckPicture(file []byte) error {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return timeline.Refuse(timeline.ErrUnsupported, "This is not a PNG, JPEG or WebP picture.")
	}
	if max(size.Width, size.Height) > maxPictureSide {
		return timeline.Refuse(timeline.ErrTooLarge, "The picture is %d by %d pixels, and the limit is %d a side.", size.Width, size.Height, maxPictureSide)
	}
	checking.Lock()
	defer checking.Unlock()
	if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
		return timeline.Refuse(timeline.ErrUnreadable, "The picture is cut short or damaged (%v), so it was not stored. Save or download it again.", err)
	}
	return nil
}
