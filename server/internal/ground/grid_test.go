package ground

import (
	"math"
	"math/rand/v2"
	"testing"

	"hindsight/server/internal/positions"
)

func TestRunningSumsBlurLikeThePlainMean(t *testing.T) {
	g, random := newGrid(16), rand.New(rand.NewPCG(1, 0))
	for i := range g.cells {
		g.cells[i] = random.Float32()
	}
	for _, radius := range []int{1, 3, 20} {
		side := 2*radius + 1
		for i, got := range g.boxBlurred(radius).cells {
			var want float64
			for j := range side * side {
				want += float64(g.at(i%16+j%side-radius, i/16+j/side-radius)) / float64(side*side)
			}
			if math.Abs(float64(got)-want) > 1e-5 {
				t.Fatalf("radius %d, cell %d: %v, want %v", radius, i, got, want)
			}
		}
	}
}

func TestASlopeIsRebuiltFromTracksAcrossIt(t *testing.T) {
	s := terrain{[4]float64{-500, -500, 500, 500}, newGrid(heightSize), newGrid(heightSize), newGrid(pictureSize)}
	// The ground rises by a metre in ten to the north. Tracks run east, 100 m apart.
	for y := int32(-4000); y <= 4000; y += 1000 {
		var track []positions.Sample
		for second := range int32(90) {
			track = append(track, positions.Sample{Second: second, X: second*100 - 4500, Y: y, Z: y / 10})
		}
		s.addTrack(track)
	}
	heights := interpolate(s.heightSums, s.weights)
	for _, y := range []float64{-350, -100, 50, 320} {
		if got := heights.at(heightSize/2, int((500-y)/1000*heightSize)); math.Abs(float64(got)-y/10) > 2 {
			t.Errorf("at y=%v the height is %v, want about %v", y, got, y/10)
		}
	}
}
