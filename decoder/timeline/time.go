package timeline

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"math"
)

// Time is milliseconds on a recording's clock. In JSON and SQL it is seconds.
type Time int64

// Second is one second of Time.
const Second Time = 1000

// maxTime is later than any recording, and small enough to add without overflow.
const maxTime Time = 1 << 52

// Seconds rounds a finite number of seconds to a Time.
func Seconds(s float64) Time {
	return Time(math.Round(max(-float64(maxTime), min(float64(maxTime), s*1000))))
}

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return float64(t) / 1000 }

// MarshalJSON writes t in seconds.
func (t Time) MarshalJSON() ([]byte, error) { return appendFixed(nil, int64(t), 3), nil }

// UnmarshalJSON reads t from seconds.
func (t *Time) UnmarshalJSON(data []byte) error {
	var seconds float64
	err := json.Unmarshal(data, &seconds)
	*t = Seconds(seconds)
	return err
}

// Value stores t in seconds.
func (t Time) Value() (driver.Value, error) { return t.Seconds(), nil }

// Scan loads t from seconds.
func (t *Time) Scan(column any) error {
	var seconds sql.NullFloat64
	err := seconds.Scan(column)
	*t = Seconds(seconds.Float64)
	return err
}

// Span is a stretch of time that includes its bounds. A nil bound is open.
type Span struct{ From, To *Time }

// Bounds returns the first and last Time in the span.
func (s Span) Bounds() (from, to Time) {
	from, to = -maxTime, maxTime
	if s.From != nil {
		from = *s.From
	}
	if s.To != nil {
		to = *s.To
	}
	return from, to
}

// Contains tells whether t lies in the span.
func (s Span) Contains(t Time) bool {
	return (s.From == nil || t >= *s.From) && (s.To == nil || t <= *s.To)
}
