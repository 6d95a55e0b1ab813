package demo

import (
	"math"

	"hindsight/decoder/wot/internal/packets"
)

// The map's bounds and bases are the real ones. Its terrain and lanes are invented.
const mapKey = "05_prohorovka"

type place = packets.Vector

var bases = map[int32]place{north: {X: -125.1, Y: 448.3}, south: {X: 51.6, Y: -447}}

// lane is a way from the southern base to the northern one. Each team holds at
// its own end of the lane's middle stretch.
type lane []place

const southernHold, northernHold = 3, 5

var (
	woods = lane{{X: -70, Y: -400}, {X: -230, Y: -350}, {X: -350, Y: -250}, {X: -385, Y: -135}, {X: -400, Y: 0}, {X: -380, Y: 135}, {X: -350, Y: 260}, {X: -280, Y: 350}, {X: -200, Y: 400}}
	ridge = lane{{X: 30, Y: -370}, {X: -10, Y: -290}, {X: -50, Y: -210}, {X: -60, Y: -130}, {X: -40, Y: 0}, {X: -70, Y: 130}, {X: -60, Y: 220}, {X: -90, Y: 300}, {X: -110, Y: 370}}
	hill  = lane{{X: 150, Y: -400}, {X: 260, Y: -330}, {X: 340, Y: -230}, {X: 370, Y: -110}, {X: 385, Y: -10}, {X: 345, Y: 100}, {X: 280, Y: 230}, {X: 150, Y: 330}, {X: 0, Y: 400}}
)

// onGround gives a place its height: a swell, a ridge in the middle and a hill in the east.
func onGround(p place) place {
	mound := func(x, y, width, depth float64) float64 {
		east, up := (p.X-x)/width, (p.Y-y)/depth
		return math.Exp(-east*east - up*up)
	}
	p.Z = 8 + 2*math.Sin(p.X/90)*math.Cos(p.Y/120) + 5*mound(-50, 0, 170, 60) + 26*mound(470, 0, 130, 190) + 14*mound(160, 20, 60, 130)
	return p
}

const gunHeight = 2.2

func raised(p place) place { return place{X: p.X, Y: p.Y, Z: p.Z + gunHeight} }

// ahead returns the place so many metres along a bearing.
func ahead(p place, bearing, metres float64) place {
	return onGround(place{X: p.X + metres*math.Sin(bearing), Y: p.Y + metres*math.Cos(bearing)})
}

// inView tells whether the ground leaves a line between two turrets clear.
func inView(from, to place) bool {
	const steps = 8
	way := to.Minus(from)
	for step := 1.0; step < steps; step++ {
		share := step / steps
		if onGround(place{X: from.X + share*way.X, Y: from.Y + share*way.Y}).Z > from.Z+share*way.Z+2*gunHeight {
			return false
		}
	}
	return true
}
