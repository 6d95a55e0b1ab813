package wot

import (
	"context"
	"encoding/json"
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
				fields = append(fields, timeline.PacketField{
					Name: "pickle", Offset: found.Offset, Length: found.Size, Value: found.Value,
					Fields: loader.Fields(p.Payload[found.Offset:][:found.Size], found.Offset, found.Value),
				})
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
