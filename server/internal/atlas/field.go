package atlas

import "math"

// field is a square grid of numbers.
type field struct {
	size  int
	cells []float32
}

func newField(size int) field { return field{size, make([]float32, size*size)} }

// clamp repeats the edge beyond the grid.
func (f field) clamp(i int) int { return max(0, min(f.size-1, i)) }

func (f field) row(i int) []float32 { return f.cells[f.clamp(i)*f.size:][:f.size] }

func (f field) at(column, row int) float32 { return f.cells[f.clamp(row)*f.size+f.clamp(column)] }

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
	// Cell i of the result lies between cells before[i] and before[i]+1.
	before, share := make([]int, size), make([]float32, size)
	for i := range size {
		place := (float64(i)+0.5)*float64(f.size)/float64(size) - 0.5
		before[i], share[i] = int(math.Floor(place)), float32(place-math.Floor(place))
	}
	out, line := newField(size), make([]float32, f.size)
	for y := range size {
		above, below, row := f.row(before[y]), f.row(before[y]+1), out.row(y)
		for x := range line {
			line[x] = above[x] + (below[x]-above[x])*share[y]
		}
		for x := range row {
			left, right := line[f.clamp(before[x])], line[f.clamp(before[x]+1)]
			row[x] = left + (right-left)*share[x]
		}
	}
	return out
}

// blurred is close to a Gaussian blur: a box of that radius, twice.
func (f field) blurred(radius int) field { return f.boxed(radius).boxed(radius) }

// boxed gives each cell the mean of the square around it, by running sums.
func (f field) boxed(radius int) field {
	out, columns := newField(f.size), make([]float64, f.size)
	for y := -radius; y <= radius; y++ {
		for x, cell := range f.row(y) {
			columns[x] += float64(cell)
		}
	}
	perCell := 1 / float64((2*radius+1)*(2*radius+1))
	for y := range f.size {
		var sum float64
		for x := -radius; x <= radius; x++ {
			sum += columns[f.clamp(x)]
		}
		row, entering, leaving := out.row(y), f.row(y+radius+1), f.row(y-radius)
		for x := range row {
			row[x] = float32(sum * perCell)
			sum += columns[f.clamp(x+radius+1)] - columns[f.clamp(x-radius)]
		}
		for x := range columns {
			columns[x] += float64(entering[x]) - float64(leaving[x])
		}
	}
	return out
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
