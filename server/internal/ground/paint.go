package ground

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

type rgb struct{ r, g, b float64 }

func (c rgb) mix(other rgb, share float64) rgb {
	if share <= 0 {
		return c
	} else if share >= 1 {
		return other
	}
	return rgb{c.r + (other.r-c.r)*share, c.g + (other.g-c.g)*share, c.b + (other.b-c.b)*share}
}

// The colours are muted, so that tanks and heat stand out against them.
var (
	lowland    = rgb{44, 70, 64}
	midland    = rgb{72, 88, 62}
	upland     = rgb{116, 106, 76}
	sunlit     = rgb{190, 186, 146}
	shadow     = rgb{12, 22, 30}
	path       = rgb{196, 180, 140}
	unmeasured = rgb{44, 54, 54}
)

func (t *terrain) paint(battles int) image.Image {
	// Few tracks give an uneven surface, so they get more blur.
	usualTraffic := math.Sqrt(float64(max(1, battles)))
	heights := interpolate(t.heightSums, t.weights).resized(pictureSize).blurred(2 + int(7/usualTraffic))
	known := t.coverage().resized(pictureSize)
	narrowPaths, widePaths := t.traffic.blurred(1), t.traffic.blurred(5)
	low, high := t.heightRange()
	contourStep := max(1, math.Round((high-low)/16))
	// Flat maps are exaggerated more, or their ridges would not show.
	steepness := (2 + 70/(high-low)) * pictureSize / (t.bounds[2] - t.bounds[0])
	noise := rand.New(rand.NewPCG(0, 0))

	picture := image.NewRGBA(image.Rect(0, 0, pictureSize, pictureSize))
	for i, cell := range heights.cells {
		x, y, height, certainty := i%pictureSize, i/pictureSize, float64(cell), float64(known.cells[i])
		east := float64(heights.at(x+1, y)-heights.at(x-1, y)) / 2
		south := float64(heights.at(x, y+1)-heights.at(x, y-1)) / 2
		level := (height - low) / (high - low)
		c := lowland.mix(midland, 2*level).mix(upland, 2*level-1)

		// The light comes from the north-west, as on printed maps.
		light := saturate(steepness * (east + south))
		c = c.mix(sunlit, 0.4*light).mix(shadow, -0.65*light)
		if slope := math.Sqrt(east*east + south*south); slope > 1e-3 {
			pixelsToContour := math.Abs(height-contourStep*math.Round(height/contourStep)) / slope
			c = c.mix(shadow, 0.36*certainty*(1-pixelsToContour/1.4))
		}
		c = c.mix(unmeasured, 0.6*(1-certainty))
		if (x+y)%14 < 2 {
			c = c.mix(sunlit, 0.045*(1-certainty))
		}
		c = c.mix(path, 0.26*saturate(1.6*float64(widePaths.cells[i])/usualTraffic)+0.22*saturate(1.4*float64(narrowPaths.cells[i])/usualTraffic))
		// A little noise hides the colour bands in slow gradients.
		c = c.mix(sunlit, 0.025*noise.Float64())
		picture.SetRGBA(x, y, color.RGBA{uint8(c.r), uint8(c.g), uint8(c.b), 255})
	}
	return picture
}

// saturate follows x near 0, and never passes -1 or 1.
func saturate(x float64) float64 { return x / math.Sqrt(1+x*x) }
