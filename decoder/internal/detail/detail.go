// Package detail turns a game's typed event details into timeline.Event.Detail.
package detail

import (
	"reflect"
	"strings"
	"sync"
)

// Of returns the fields of a struct by their JSON names, with those of embedded
// structs. A nil pointer is left out, and so is a zero value tagged omitzero.
func Of(value any) map[string]any {
	fields := map[string]any{}
	collect(fields, reflect.ValueOf(value))
	return fields
}

// field is what the tag of a struct's field says.
type field struct {
	name               string
	optional, embedded bool
}

// fieldsByType spares reading the tags for each event.
var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for f := range t.Fields() {
		name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		fields = append(fields, field{name, option == "omitzero" || f.Type.Kind() == reflect.Pointer, f.Anonymous})
	}
	fieldsByType.Store(t, fields)
	return fields
}

func collect(values map[string]any, value reflect.Value) {
	for i, f := range fieldsOf(value.Type()) {
		switch v := value.Field(i); {
		case f.optional && v.IsZero():
		case f.embedded:
			collect(values, reflect.Indirect(v))
		default:
			values[f.name] = reflect.Indirect(v).Interface()
		}
	}
}
