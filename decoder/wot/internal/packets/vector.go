package packets

import (
	"math"
	"strconv"

	"hindsight/decoder/timeline"
)

// Vector is in metres on the timeline's axes: X east, Y north, Z up.
type Vector struct{ X, Y, Z float64 }

// Minus returns the way from w to v.
func (v Vector) Minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Length returns the length in space.
func (v Vector) Length() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

// Ground returns the length on the map.
func (v Vector) Ground() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

// Bearing returns the direction on the map, clockwise from north.
func (v Vector) Bearing() float64 { return math.Atan2(v.X, v.Y) }

// Point returns the place on the map, to the centimetre.
func (v Vector) Point() *timeline.Point {
	return &timeline.Point{X: Centimetres(v.X), Y: Centimetres(v.Y)}
}

// MarshalJSON writes no more digits than the file holds.
func (v Vector) MarshalJSON() ([]byte, error) {
	text := strconv.AppendFloat([]byte(`{"x":`), v.X, 'g', -1, 32)
	text = strconv.AppendFloat(append(text, `,"y":`...), v.Y, 'g', -1, 32)
	text = strconv.AppendFloat(append(text, `,"z":`...), v.Z, 'g', -1, 32)
	return append(text, '}'), nil
}

// Centimetres rounds metres to two decimals.
func Centimetres(metres float64) float64 { return math.Round(metres*100) / 100 }

// Turn brings an angle into -π to π.
func Turn(angle float64) float64 {
	if math.Abs(angle) <= math.Pi {
		return angle
	}
	return angle - 2*math.Pi*math.RoundToEven(angle/(2*math.Pi))
}
