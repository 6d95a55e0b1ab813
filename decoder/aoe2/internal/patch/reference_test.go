package patch_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/samples"
)

// exact parses JSON so that numbers compare by value. Integers past 2^53 become
// their digits, since the vectors write them as numbers and we as strings.
func exact(t *testing.T, text []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var tree any
	must(t, decoder.Decode(&tree))
	var convert func(name string, value any) any
	convert = func(name string, value any) any {
		switch value := value.(type) {
		case map[string]any:
			for key := range value {
				value[key] = convert(key, value[key])
			}
		case []any:
			for i := range value {
				value[i] = convert(name, value[i])
			}
		case json.Number:
			if name == "modded_dataset_workshop_id" || name == "steam_id" || name == "legacy_profile_id" {
				return value.String()
			}
			number, err := value.Float64()
			must(t, err)
			return number
		}
		return value
	}
	return convert("", tree)
}

func TestVectorsOfTheReferencePatcher(t *testing.T) {
	var vectors struct {
		Cases []struct {
			Name    string
			Patches []string
			After   json.RawMessage `json:"state_after"`
		}
		Invalid []struct {
			Name, Patch, Error string
			Setup              []string
			Offset             int
		}
	}
	must(t, json.Unmarshal(samples.Read(t, "replays/aoe2/vectors.json"), &vectors))
	if len(vectors.Cases) == 0 || len(vectors.Invalid) == 0 {
		t.Fatal("no vectors")
	}
	for _, version := range builtInSchemas {
		after := func(t *testing.T, patches []string) *patch.Machine {
			m := machineAfter(t, version)
			for _, p := range patches {
				must(t, m.Apply(unhex(t, p)))
			}
			return m
		}
		for _, c := range vectors.Cases {
			t.Run(version+"/"+c.Name, func(t *testing.T) {
				m := after(t, c.Patches)
				if got := state(m); !reflect.DeepEqual(exact(t, got), exact(t, c.After)) {
					t.Errorf("got %.1000s", got)
				}
				checkRestores(t, m, after(t, nil))
			})
		}
		for _, c := range vectors.Invalid {
			t.Run(version+"/"+c.Name, func(t *testing.T) {
				var fault *patch.Fault
				err := after(t, c.Setup).Apply(unhex(t, c.Patch))
				if !errors.As(err, &fault) || fault.Offset != c.Offset || !strings.HasPrefix(fault.Err.Error(), c.Error) {
					t.Errorf("got %v, want %s at byte %d", err, c.Error, c.Offset)
				}
			})
		}
	}
}
