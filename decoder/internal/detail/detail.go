// Package detail turns a game's typed event details into timeline.Event.Detail.
package detail

import (
	"reflect"
	"strings"
)

// Of returns the fields of a struct by their JSON names, with those of embedded
// structs. A nil pointer is left out, and so is a zero value tagged omitzero.
func Of(value any) map[string]any {
	fields := map[string]any{}
	collect(fields, reflect.ValueOf(value))
	return fields
}

func collect(fields map[string]any, value reflect.Value) {
	for field, v := range value.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case v.IsZero() && (option == "omitzero" || v.Kind() == reflect.Pointer):
		case field.Anonymous:
			collect(fields, reflect.Indirect(v))
		default:
			fields[name] = reflect.Indirect(v).Interface()
		}
	}
}
