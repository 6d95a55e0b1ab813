package timeline

import (
	"context"
	"encoding/json"
	"io"
)

// View answers a question that only one game has, with a value fit for JSON, or with a Streamed.
// An error that wraps refusal.NotFound or refusal.Invalid is shown to the user.
type View func(ctx context.Context, rec Recording, q Query) (any, error)

// Streamed is an answer that can be large. It writes its JSON piece by piece.
type Streamed func(io.Writer) error

// Query is what a View is asked.
type Query struct {
	T      Time // within the recording; its end when none was given
	Span   Span
	Path   string
	Player Option
	// Depth limits how many levels of an object are wanted; 0 means all.
	Depth int
}

// AttachDocument keeps value as JSON, for the View of DocumentView to serve.
func AttachDocument(out Sink, name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return out.Attach(Attachment{Name: name, Data: data})
}

// DocumentView serves what AttachDocument kept under name.
func DocumentView(name string) View {
	return func(ctx context.Context, rec Recording, q Query) (any, error) {
		document, err := rec.Attachment(ctx, name, q.T)
		return json.RawMessage(document.Data), err
	}
}

// Series is one line of a chart. Each value holds until the next point.
type Series struct {
	Name   string       `json:"name"`
	Player *int32       `json:"player,omitempty"`
	Team   *int32       `json:"team,omitempty"`
	Points [][2]float64 `json:"points"` // seconds, value
}
