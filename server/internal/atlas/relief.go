package atlas

import (
	"context"
	"image"
	"image/color"
	"math"

	"hindsight/store"
)

const (
	pictureSize = 1536
	heightSize  = 512 // a power of two
	// longestStride is more than a vehicle covers in a second, in metres.
	longestStride = 35
)

// survey is what battles tell of the ground.
type survey struct {
	bounds              [4]float64
	heightSums, weights field
	wear                field
}

// Relief draws a map from the heights and tracks of battles on it: shaded
// hills with contours, paths where many drove, and haze where nobody did.
func Relief(ctx context.Context, bounds [4]float64, battles []store.Battle) (image.Image, error) {
	s := survey{bounds, newField(heightSize), newField(heightSize), newField(pictureSize)}
	for _, battle := range battles {
		err := readTracks(ctx, &battle, func(_ int32, track []footprint) {
			for i := 1; i < len(track); i++ {
				s.stride(track[i-1], track[i])
			}
		})
		if err := skipIfGone(err); err != nil {
			return nil, err
		}
	}
	return s.paint(len(battles)), nil
}

// stride surveys the ground between two footprints. Coarse positions have no
// height, and would cut corners that nobody drove.
func (s *survey) stride(from, to footprint) {
	a, b := from.place(), to.place()
	if to.second != from.second+1 || from.z == noHeight || to.z == noHeight || math.Hypot(b.X-a.X, b.Y-a.Y) > longestStride {
		return
	}
	x0, y0 := project(s.bounds, a, pictureSize)
	x1, y1 := project(s.bounds, b, pictureSize)
	pixels := math.Hypot(x1-x0, y1-y0)
	if !(pixels < pictureSize) {
		return
	}
	steps := math.Ceil(pixels)
	const shrink = float64(heightSize) / pictureSize
	for step := 0.5; step < steps; step++ {
		along, length := step/steps, float32(pixels/steps)
		x, y := x0+(x1-x0)*along, y0+(y1-y0)*along
		height := float32((float64(from.z) + float64(to.z-from.z)*along) / perMetre)
		s.wear.add(x, y, length)
		s.heightSums.add(x*shrink, y*shrink, height*length)
		s.weights.add(x*shrink, y*shrink, length)
	}
}

type rgb [3]float64

func (c rgb) towards(other rgb, share float64) rgb {
	share = max(0, min(1, share))
	return rgb{c[0] + (other[0]-c[0])*share, c[1] + (other[1]-c[1])*share, c[2] + (other[2]-c[2])*share}
}

// The colours are muted, so that tanks and heat stand out against them.
var (
	lowland = rgb{38, 60, 58}
	midland = rgb{62, 78, 58}
	upland  = rgb{104, 98, 72}
	sunlit  = rgb{176, 176, 140}
	shadow  = rgb{12, 20, 28}
	path    = rgb{178, 164, 128}
	haze    = rgb{33, 42, 46}
)

func (s *survey) paint(battles int) image.Image {
	heights := surface(s.heightSums, s.weights).resized(pictureSize).blurred(3)
	known := s.surveyed().resized(pictureSize)
	ruts, roads := s.wear.blurred(1), s.wear.blurred(5)
	low, high := s.heightRange()
	contourStep := max(2, math.Round((high-low)/14))
	metresPerPixel := (s.bounds[2] - s.bounds[0]) / pictureSize
	traffic := math.Sqrt(float64(max(1, battles)))

	picture := image.NewRGBA(image.Rect(0, 0, pictureSize, pictureSize))
	for i, cell := range heights.cells {
		x, y, height := i%pictureSize, i/pictureSize, float64(cell)
		east := float64(heights.at(x+1, y)-heights.at(x-1, y)) / 2
		south := float64(heights.at(x, y+1)-heights.at(x, y-1)) / 2
		level := (height - low) / (high - low)
		c := lowland.towards(midland, 2*level).towards(upland, 2*level-1)

		// The light comes from the north-west, as on printed maps.
		light := math.Tanh(2.6 * (east + south) / metresPerPixel)
		c = c.towards(sunlit, 0.36*light).towards(shadow, -0.6*light)

		certainty := float64(known.cells[i])
		pixelsToContour := math.Abs(math.Remainder(height, contourStep)) / (math.Hypot(east, south) + 1e-9)
		if east != 0 || south != 0 {
			c = c.towards(shadow, 0.26*certainty*(1-pixelsToContour/1.1))
		}
		c = c.towards(haze, 0.72*(1-certainty))
		c = c.towards(path, 0.26*math.Tanh(1.6*float64(roads.cells[i])/traffic)+0.2*math.Tanh(1.4*float64(ruts.cells[i])/traffic))
		picture.SetRGBA(x, y, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	return picture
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
	const leastSpan = 25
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
