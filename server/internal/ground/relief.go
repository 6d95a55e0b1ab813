package ground

import (
	"context"
	"errors"
	"image"
	"math"

	"hindsight/server/internal/positions"
	"hindsight/store"
)

const (
	pictureSize = 1536
	heightSize  = 512 // a power of two
	// Samples further apart than this are not joined by a path.
	maxGap   = 3  // seconds
	maxSpeed = 35 // metres a second
)

// terrain holds the heights and the traffic that tracks have measured.
type terrain struct {
	bounds              [4]float64
	heightSums, weights grid
	traffic             grid
}

// drawRelief draws a map from the heights and tracks of battles on it: shaded
// hills with contours, paths where many drove, and hatching where no height is known.
func drawRelief(ctx context.Context, bounds [4]float64, battles []store.Battle) (image.Image, error) {
	t := terrain{bounds, newGrid(heightSize), newGrid(heightSize), newGrid(pictureSize)}
	for _, battle := range battles {
		err := positions.Read(ctx, &battle, func(_ int32, track []positions.Sample) { t.addTrack(track) })
		// A battle that was deleted after it was listed is skipped.
		if err != nil && !errors.Is(err, store.ErrNoDecoding) {
			return nil, err
		}
	}
	return t.paint(len(battles)), nil
}

func (t *terrain) addTrack(track []positions.Sample) {
	from := 0
	for i := 1; i < len(track); i++ {
		// A coarse position repeats until the next report.
		if to := track[i]; to.Z != positions.NoHeight || to.X != track[from].X || to.Y != track[from].Y {
			t.addSegment(track[from], to)
			from = i
		}
	}
}

// addSegment adds traffic along the line between two samples, and heights if both are known.
func (t *terrain) addSegment(from, to positions.Sample) {
	a, b := from.Point(), to.Point()
	x0, y0 := positions.Project(t.bounds, a, pictureSize)
	x1, y1 := positions.Project(t.bounds, b, pictureSize)
	pixels, seconds := math.Hypot(x1-x0, y1-y0), float64(to.Second-from.Second)
	if seconds > maxGap || math.Hypot(b.X-a.X, b.Y-a.Y) > maxSpeed*seconds || !(pixels < pictureSize) {
		return
	}
	steps := math.Ceil(pixels)
	const scale = float64(heightSize) / pictureSize
	for step := 0.5; step < steps; step++ {
		along, length := step/steps, float32(pixels/steps)
		x, y := x0+(x1-x0)*along, y0+(y1-y0)*along
		t.traffic.add(x, y, length)
		if from.Z != positions.NoHeight && to.Z != positions.NoHeight {
			height := float32((float64(from.Z) + float64(to.Z-from.Z)*along) / positions.UnitsPerMetre)
			t.heightSums.add(x*scale, y*scale, height*length)
			t.weights.add(x*scale, y*scale, length)
		}
	}
}

// coverage is 1 near the tracks, and falls to 0 where heights are guesses.
func (t *terrain) coverage() grid {
	visited := newGrid(heightSize)
	for i, weight := range t.weights.cells {
		visited.cells[i] = min(1, weight)
	}
	near := visited.blurred(12)
	for i, share := range near.cells {
		near.cells[i] = min(1, 60*share)
	}
	return near.blurred(10)
}

// heightRange returns the lowest and highest measured heights. They are at least
// minSpan apart, so that a flat map is not coloured like a mountain.
func (t *terrain) heightRange() (low, high float64) {
	const minSpan = 15
	low, high = math.Inf(1), math.Inf(-1)
	for i, weight := range t.weights.cells {
		if weight >= 1 {
			height := float64(t.heightSums.cells[i] / weight)
			low, high = min(low, height), max(high, height)
		}
	}
	if low > high {
		return 0, minSpan
	}
	return low, max(high, low+minSpan)
}
