package pickle

// Tuple is a loaded list or tuple. An item that is missing, or of another type,
// reads as zero.
type Tuple []any

// AsTuple returns value's items, or none.
func AsTuple(value any) Tuple {
	items, _ := value.([]any)
	return items
}

// At returns item i, or nil.
func (t Tuple) At(i int) any {
	if i < 0 || i >= len(t) {
		return nil
	}
	return t[i]
}

// Number returns item i as a number; true is 1.
func (t Tuple) Number(i int) float64 {
	switch v := t.At(i).(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	case bool:
		if v {
			return 1
		}
	}
	return 0
}

// Int returns item i as an integer.
func (t Tuple) Int(i int) int { return int(max(-MaxExact, min(MaxExact, t.Number(i)))) }

// ID returns item i as an entity id or a team.
func (t Tuple) ID(i int) int32 { return int32(t.Int(i)) }

// String returns the bytes of item i, text or not.
func (t Tuple) String(i int) string {
	if raw, ok := t.At(i).(Bytes); ok {
		return string(raw)
	}
	text, _ := t.At(i).(string)
	return text
}
