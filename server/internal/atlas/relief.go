package atlas

import (
	"context"
	"image"
	"math"

	"hindsight/store"
)

const (
	pictureSize = 1536
	heightSize  = 512 // a power of two
	// Footprints further apart than this are not joined by a path.
	longestGap = 3  // seconds
	topSpeed   = 35 // metres a second
)

// survey is what battles tell of the ground.
type survey struct {
	bounds              [4]float64
	heightSums, weights field
	wear                field
}

// Relief draws a map from the heights and tracks of battles on it: shaded
// hills with contours, paths where many drove, and hatching where no height is known.
func Relief(ctx context.Context, bounds [4]float64, battles []store.Battle) (image.Image, error) {
	s := survey{bounds, newField(heightSize), newField(heightSize), newField(pictureSize)}
	for _, battle := range battles {
		err := readTracks(ctx, &battle, func(_ int32, track []footprint) { s.follow(track) })
		if err := skipIfGone(err); err != nil {
			return nil, err
		}
	}
	return s.paint(len(battles)), nil
}

// follow surveys the ground along one track.
func (s *survey) follow(track []footprint) {
	from := 0
	for i := 1; i < len(track); i++ {
		// A coarse position repeats until the next report.
		if to := track[i]; to.z != noHeight || to.x != track[from].x || to.y != track[from].y {
			s.stride(track[from], to)
			from = i
		}
	}
}

// stride wears a path between two footprints, and notes its heights if known.
func (s *survey) stride(from, to footprint) {
	a, b := from.place(), to.place()
	x0, y0 := project(s.bounds, a, pictureSize)
	x1, y1 := project(s.bounds, b, pictureSize)
	pixels, seconds := math.Hypot(x1-x0, y1-y0), float64(to.second-from.second)
	if seconds > longestGap || math.Hypot(b.X-a.X, b.Y-a.Y) > topSpeed*seconds || !(pixels < pictureSize) {
		return
	}
	steps := math.Ceil(pixels)
	const shrink = float64(heightSize) / pictureSize
	for step := 0.5; step < steps; step++ {
		along, length := step/steps, float32(pixels/steps)
		x, y := x0+(x1-x0)*along, y0+(y1-y0)*along
		s.wear.add(x, y, length)
		if from.z != noHeight && to.z != noHeight {
			height := float32((float64(from.z) + float64(to.z-from.z)*along) / perMetre)
			s.heightSums.add(x*shrink, y*shrink, height*length)
			s.weights.add(x*shrink, y*shrink, length)
		}
	}
}

// surveyed is 1 near the tracks, and fades to 0 where heights are guesses.
func (s *survey) surveyed() field {
	visited := newField(heightSize)
	for i, weight := range s.weights.cells {
		visited.cells[i] = min(1, weight)
	}
	near := visited.blurred(12)
	for i, share := range near.cells {
		near.cells[i] = min(1, 60*share)
	}
	return near.blurred(10)
}

// heightRange spans the measured heights, and at least enough that a plain is
// not coloured like a mountain.
func (s *survey) heightRange() (low, high float64) {
	const leastSpan = 15
	low, high = math.Inf(1), math.Inf(-1)
	for i, weight := range s.weights.cells {
		if weight >= 1 {
			height := float64(s.heightSums.cells[i] / weight)
			low, high = min(low, height), max(high, height)
		}
	}
	if low > high {
		return 0, leastSpan
	}
	return low, max(high, low+leastSpan)
}
