package detail_test

import (
	"reflect"
	"testing"

	"hindsight/decoder/internal/detail"
)

func TestUnknownValuesAreLeftOutAndKnownZerosKept(t *testing.T) {
	type Base struct {
		Number int `json:"base"`
	}
	got := detail.Of(struct {
		Base
		Known   *int   `json:"known,omitzero"`
		Unknown *int   `json:"unknown,omitzero"`
		Text    string `json:"text,omitzero"`
	}{Known: new(0)})
	if want := map[string]any{"base": 0, "known": 0}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
