package engine

import (
	"context"
	"iter"
	"slices"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

// Positions yields the tanks' positions, or those of the one entity asked for.
func (e Engine) Positions(ctx context.Context, rec timeline.Recording, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
	return func(yield func(timeline.Position, error) bool) {
		c, err := storedCalibration(ctx, rec)
		if err != nil {
			yield(timeline.Position{}, err)
			return
		}
		wanted := func(id int32) bool { return c.Listing.Index(id) >= 0 }
		if filter.Entity.Known {
			wanted = func(id int32) bool { return int64(id) == filter.Entity.Value }
		}
		decoder := calibration.NewDecoder(c, e.Dialect, pickle.NewLoader(e.Limits))
		var found []timeline.Position
		types := c.PlaceTypes()
		hasPlaces := func(kind timeline.PacketKind, _ timeline.Option) bool { return slices.Contains(types, kind.Type) }
		for p, err := range rec.Packets(ctx, timeline.PacketFilter{Where: hasPlaces, Span: filter.Span}) {
			if err != nil {
				yield(timeline.Position{}, err)
				return
			}
			if p.Type == packets.TypePosition && !wanted(int32(p.Entity.Value)) {
				continue
			}
			found = found[:0]
			for _, m := range decoder.Decode(packets.Stored(p)).Messages {
				found = appendPositions(found, m)
			}
			for _, position := range found {
				// The recorder's track is exact to its death; a far report can only repeat where the wreck lies.
				if position.Far && position.Entity == c.Recorder {
					continue
				}
				position.T = p.T
				if wanted(position.Entity) && !yield(position, nil) {
					return
				}
			}
		}
	}
}

func appendPositions(positions []timeline.Position, from message.Message) []timeline.Position {
	exact := func(id int32, at packets.Vector) {
		positions = append(positions, timeline.Position{
			Entity: id, X: packets.Centimetres(at.X), Y: packets.Centimetres(at.Y), Z: new(packets.Centimetres(at.Z)),
		})
	}
	switch m := from.(type) {
	case *message.Position:
		if m.Parent == 0 {
			exact(m.Entity, m.At)
		}
	case message.Appeared:
		exact(m.Entity, m.At)
	case message.FarPositions:
		for _, far := range m.Reports {
			if !far.Lost {
				positions = append(positions, timeline.Position{Entity: far.Tank, X: float64(far.X), Y: float64(far.Y), Far: true})
			}
		}
	default: // no other message has a position
	}
	return positions
}
