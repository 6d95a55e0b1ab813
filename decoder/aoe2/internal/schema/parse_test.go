package schema_test

import (
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/schema"
)

func TestBuiltInSchemasHaveTheDocumentedSizes(t *testing.T) {
	for name, want := range map[string][2]int{"2026": {51, 1349}, "2021": {44, 983}} {
		s, err := schema.Load([]byte(name))
		if err != nil {
			t.Fatal(err)
		}
		var got [2]int
		for _, model := range s.Models {
			if model != nil {
				got = [2]int{got[0] + 1, got[1] + len(model.Ordered)}
			}
		}
		if got != want {
			t.Errorf("%s has %v models and fields, want %v", name, got, want)
		}
	}
}

func TestBadSchemasAreRefusedByCause(t *testing.T) {
	models := func(more string) string { return `{"models": [{"id": 0, "name": "Root"}, ` + more + `]}` }
	fields := func(list string) string { return models(`{"id": 1, "name": "A", "fields": [` + list + `]}`) }
	const u8 = `"container": "single", "type": "u8"`
	for source, mention := range map[string]string{
		`[1`:                               "not JSON",
		`{}`:                               "model 0",
		models(`{"id": 256, "name": "A"}`): "256",
		models(`{"name": "A"}`):            "needs an id",
		models(`{"id": 0, "name": "A"}`):   "twice",
		models(`{"id": 1, "name": "A", "parent": 9}`):                                      "ancestor 9",
		models(`{"id": 1, "name": "A", "parent": 2}, {"id": 2, "name": "B", "parent": 1}`): "loop",
		fields(`{"name": "a", ` + u8 + `}`):                                                "no id",
		fields(`{"id": 0, "name": "a\".b", ` + u8 + `}`):                                   "letters",
		fields(`{"id": 0, "name": "a", ` + u8 + `}, {"id": 0, "name": "b", ` + u8 + `}`):   `model A (1): field "b": number 0 belongs to "a"`,
		fields(`{"id": 0, "name": "a", ` + u8 + `}, {"id": 1, "name": "a", ` + u8 + `}`):   "twice",
		fields(`{"id": 0, "name": "a", "container": "set", "type": "u8"}`):                 `"set"`,
		fields(`{"id": 0, "name": "a", "container": "list", "type": "u7"}`):                `"u7"`,
		fields(`{"id": 0, "name": "a", "container": "list", "type": "u8", "fill": true}`):  "fill",
	} {
		if _, err := schema.Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("%s: got %v, want a mention of %s", source, err, mention)
		}
	}
}
