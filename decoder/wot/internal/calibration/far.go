package calibration

import (
	"encoding/binary"
	"math"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

var le = binary.LittleEndian

// Far is a tank's place to the metre, as the minimap gets it for a tank that is
// spotted but beyond drawing range.
type Far struct {
	Tank int32 `json:"tank"`
	X    int   `json:"x"`
	Y    int   `json:"y"`
	// Lost means that the tank has no far position any more.
	Lost bool `json:"lost,omitempty"`
}

// FarList is every far position: a tank that it leaves out has none.
type FarList []Far

// FarChanges are the far positions that changed.
type FarChanges []Far

// The layouts of the method: the widths of its counts and of its indexes.
const (
	wideCounts  = 1
	wideIndexes = 2
)

var farPositions = &rule[FarList]{
	name: "far_positions", on: avatarMethod,
	evidence: "lists checked give two coordinates for each index into the roster, and agree with any exact position",
	layouts:  oneOf(0, wideCounts, wideIndexes),
	least:    2,
	read: func(d *Decoder, layout int) FarList {
		countWidth, indexWidth := 1+3*(layout&wideCounts), 1+layout/wideIndexes
		count, tanks := d.Uint("count", countWidth), d.sortedTanks()
		d.Require(d.Left() == count*(indexWidth+4)+countWidth && count <= MaxTanks)
		if !d.OK() {
			return nil
		}
		list := make(FarList, count)
		for i := range list {
			index := d.Uint("", indexWidth)
			if d.Require(index < len(tanks)); d.OK() {
				list[i].Tank = tanks[index]
			}
		}
		d.Require(d.Uint("", countWidth) == 2*count)
		for i := range list {
			list[i].X, list[i].Y = int(int16(d.Uint("", 2))), int(int16(d.Uint("", 2)))
		}
		d.Note("tanks", count*(indexWidth+4)+countWidth, list)
		return list
	},
	judge: func(s *survey, p *packets.Packet, list FarList) verdict {
		if len(list) == 0 {
			return silent
		}
		return either(s.judgeFar(p.T, list) != contradicts)
	},
	learn: func(s *survey, p *packets.Packet, list FarList) { s.measureFar(p.T, list) },
}

const farRecordSize = pathSize + 4

var farRecords = &rule[FarChanges]{
	name: "far_position_changes", on: clientPacket, use: embedded,
	evidence: "packets put a tank close to where it was drawn a moment before or after",
	least:    3,
	layouts: func(s *survey, g *group) []int {
		if s.Has(farPositions.name) {
			return nil
		}
		return commonLayouts(s, g, farRecordSize, farRecordSize, func(r record) (int, bool) { return r.component<<16 | r.field, r.tank != 0 })
	},
	read: func(d *Decoder, layout int) (changes FarChanges) {
		for r := range d.records(farRecordSize, farRecordSize) {
			if r.component<<16|r.field == layout && r.tank != 0 {
				d.Seek(r.value)
				far := Far{Tank: r.tank, X: int(int16(d.Uint("", 2))), Y: int(int16(d.Uint("", 2)))}
				far.Lost = far.X == math.MinInt16
				d.Note("far_position", 4, far)
				changes = append(changes, far)
			}
		}
		d.Require(len(changes) > 0)
		return changes
	},
	judge: func(s *survey, p *packets.Packet, changes FarChanges) verdict { return s.judgeFar(p.T, changes) },
	learn: func(s *survey, p *packets.Packet, changes FarChanges) { s.measureFar(p.T, changes) },
}

// farError returns how far a report lies from an exact position of about the same time.
func (s *survey) farError(t, reach timeline.Time, far Far) (float64, bool) {
	pose, found := s.poseNear(far.Tank, t, reach)
	return pose.At.Minus(packets.Vector{X: float64(far.X), Y: float64(far.Y)}).Ground(), found && !far.Lost
}

func (s *survey) judgeFar(t timeline.Time, reports []Far) verdict {
	const twoSecondsDrive = 50
	var near tally
	for _, far := range reports {
		if metres, ok := s.farError(t, 2*timeline.Second, far); ok {
			near.add(either(metres < twoSecondsDrive))
		}
	}
	if near == (tally{}) {
		return silent
	}
	return either(near.fits >= near.contradicts)
}

func (s *survey) measureFar(t timeline.Time, reports []Far) {
	for _, far := range reports {
		if metres, ok := s.farError(t, timeline.Second, far); ok {
			s.farErrors = append(s.farErrors, metres)
		}
	}
}
