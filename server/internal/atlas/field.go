package atlas

import "math"

// field is a square grid of numbers.
type field struct {
	size  int
	cells []float32
}

func newField(size int) field { return field{size, make([]float32, size*size)} }

// at repeats the edge beyond the grid.
func (f field) at(column, row int) float32 {
	return f.cells[max(0, min(f.size-1, row))*f.size+max(0, min(f.size-1, column))]
}

// between interpolates; the centre of the first cell is at 0.5, 0.5.
func (f field) between(x, y float64) float32 {
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	u, v, column, row := float32(x-0.5-left), float32(y-0.5-top), int(left), int(top)
	return (f.at(column, row)*(1-u)+f.at(column+1, row)*u)*(1-v) + (f.at(column, row+1)*(1-u)+f.at(column+1, row+1)*u)*v
}

// add shares amount among the four cells around a point inside the grid.
func (f field) add(x, y float64, amount float32) {
	if x, y = x-0.5, y-0.5; x >= 0 && y >= 0 && x < float64(f.size-1) && y < float64(f.size-1) {
		u, v, i := float32(x-math.Floor(x)), float32(y-math.Floor(y)), int(y)*f.size+int(x)
		f.cells[i] += amount * (1 - u) * (1 - v)
		f.cells[i+1] += amount * u * (1 - v)
		f.cells[i+f.size] += amount * (1 - u) * v
		f.cells[i+f.size+1] += amount * u * v
	}
}

// resized resamples the field. Halving it this way takes the mean of four cells.
func (f field) resized(size int) field {
	out, scale := newField(size), float64(f.size)/float64(size)
	for i := range out.cells {
		out.cells[i] = f.between((float64(i%size)+0.5)*scale, (float64(i/size)+0.5)*scale)
	}
	return out
}

// blurred is close to a Gaussian blur: a box of that radius, twice each way.
func (f field) blurred(radius int) field {
	for range 4 {
		// Each pass blurs the rows and transposes them.
		out := newField(f.size)
		for row := range f.size {
			var sum float64
			for column := -radius; column <= radius; column++ {
				sum += float64(f.at(column, row))
			}
			for column := range f.size {
				out.cells[column*f.size+row] = float32(sum / float64(2*radius+1))
				sum += float64(f.at(column+radius+1, row) - f.at(column-radius, row))
			}
		}
		f = out
	}
	return f
}

// surface makes a smooth surface through scattered samples, given as weighted
// sums and their weights. Coarser grids supply the shape between the samples.
func surface(sums, weights field) field {
	out := newField(sums.size)
	if sums.size > 1 {
		coarseSums, coarseWeights := sums.resized(sums.size/2), weights.resized(sums.size/2)
		for i := range coarseSums.cells {
			coarseSums.cells[i] *= 4
			coarseWeights.cells[i] *= 4
		}
		out = surface(coarseSums, coarseWeights).resized(sums.size)
	}
	const relaxations = 6
	for range relaxations {
		for i, weight := range weights.cells {
			if weight > 0 {
				out.cells[i] += min(1, weight) * (sums.cells[i]/weight - out.cells[i])
			}
		}
		out = out.blurred(1)
	}
	return out
}
