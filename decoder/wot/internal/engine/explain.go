package engine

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

// Explainer reads packets by the calibration that was stored with them.
func (e Engine) Explainer(ctx context.Context, rec timeline.Recording) (timeline.Explainer, error) {
	c, err := storedCalibration(ctx, rec)
	if err != nil {
		return nil, err
	}
	loader := pickle.NewLoader(e.Limits)
	decoder := calibration.NewDecoder(c, e.Dialect, loader)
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
			fields = append(fields, e.Dialect.Unnamed(p.Payload, loader)...)
		}
		explanation := timeline.Explanation{Decoded: timeline.FieldsByName(fields[own:])}
		if thorough {
			explanation.Fields = fields
		}
		return explanation, nil
	}, nil
}
