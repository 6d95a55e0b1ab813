package wot

import (
	"context"
	"encoding/json"
	"iter"
	"sync"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

func storedCalibration(ctx context.Context, rec timeline.Recording) (*calibration.Calibration, error) {
	stored, err := rec.Attachment(ctx, calibrationName, 0)
	if err != nil {
		return nil, err
	}
	var c calibration.Calibration
	return &c, json.Unmarshal(stored.Data, &c)
}

func (g game) Explainer(ctx context.Context, rec timeline.Recording) (timeline.Explainer, error) {
	c, err := storedCalibration(ctx, rec)
	if err != nil {
		return nil, err
	}
	loader := pickle.NewLoader(g.limits)
	decoder := calibration.NewDecoder(c, loader)
	decoder.Trace()
	var busy sync.Mutex
	return func(_ context.Context, p timeline.Packet, thorough bool) (timeline.Explanation, error) {
		busy.Lock()
		defer busy.Unlock()
		name := decoder.Decode(packets.Stored(p)).Name
		fields, own := decoder.Fields, 0
		if p.Subtype.Known {
			own = min(3, len(fields)) // the packet itself has the entity, the subtype and the size
		}
		if name == "" {
			own = len(fields)
			for _, found := range loader.Find(p.Payload) {
				fields = append(fields, timeline.PacketField{Name: "pickle", Offset: found.Offset, Length: found.Size, Value: found.Value})
			}
		}
		explanation := timeline.Explanation{Decoded: byName(fields[own:])}
		if thorough {
			explanation.Fields = fields
		}
		return explanation, nil
	}, nil
}

// byName makes an object of fields. A name that comes again gets a list.
func byName(fields []timeline.PacketField) any {
	if len(fields) == 0 {
		return nil
	}
	lists := map[string][]any{}
	for _, field := range fields {
		lists[field.Name] = append(lists[field.Name], field.Value)
	}
	object := make(map[string]any, len(lists))
	for name, values := range lists {
		if object[name] = values; len(values) == 1 {
			object[name] = values[0]
		}
	}
	return object
}

// Positions yields the tanks' positions, or those of the one entity asked for.
func (g game) Positions(ctx context.Context, rec timeline.Recording, filter timeline.PacketFilter) iter.Seq2[timeline.Position, error] {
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
		decoder := calibration.NewDecoder(c, pickle.NewLoader(g.limits))
		var found []timeline.Position
		for p, err := range rec.Packets(ctx, timeline.PacketFilter{Types: c.PlaceTypes(), Span: filter.Span}) {
			if err != nil {
				yield(timeline.Position{}, err)
				return
			}
			if p.Type == packets.TypePosition && !wanted(int32(p.Entity.Value)) {
				continue
			}
			found = found[:0]
			for _, message := range decoder.Decode(packets.Stored(p)).Messages {
				found = appendPositions(found, message)
			}
			for _, position := range found {
				// The recorder's track is exact to its death; a far report can only repeat where the wreck lies.
				if position.Far && position.Entity == c.Recorder {
					continue
				}
				if position.T = p.T; wanted(position.Entity) && !yield(position, nil) {
					return
				}
			}
		}
	}
}

func appendPositions(positions []timeline.Position, message any) []timeline.Position {
	exact := func(id int32, at packets.Vector) {
		positions = append(positions, timeline.Position{
			Entity: id, X: packets.Centimetres(at.X), Y: packets.Centimetres(at.Y), Z: new(packets.Centimetres(at.Z)),
		})
	}
	coarse := func(reports []calibration.Far) {
		for _, far := range reports {
			if !far.Lost {
				positions = append(positions, timeline.Position{Entity: far.Tank, X: float64(far.X), Y: float64(far.Y), Far: true})
			}
		}
	}
	switch m := message.(type) {
	case *packets.Position:
		if m.Parent == 0 {
			exact(m.Entity, m.At)
		}
	case calibration.Appeared:
		exact(m.Entity, m.At)
	case calibration.FarList:
		coarse(m)
	case calibration.FarChanges:
		coarse(m)
	}
	return positions
}
