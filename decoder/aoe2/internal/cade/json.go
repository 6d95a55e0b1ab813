package cade

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// FromJSON turns an event or command of a .vrec file into the empty message
// into, and returns its encoding. Such an object has a "kind" beside its
// fields, and spells names in lower case with no underscores.
func FromJSON(object []byte, into proto.Message) ([]byte, error) {
	if len(object) > maxMessage {
		return nil, fmt.Errorf("an object of %d bytes is implausibly long", len(object))
	}
	var fields map[string]any
	if err := json.Unmarshal(object, &fields); err != nil {
		return nil, err
	}
	kind, _ := fields["kind"].(string)
	if wire, ok := fields["b64"].(string); ok && kind == "raw" {
		return base64.StdEncoding.DecodeString(wire)
	}
	respelt, err := json.Marshal(respell(map[string]any{kind: fields}, into.ProtoReflect().Descriptor()))
	if err != nil {
		return nil, err
	}
	if err := protojson.Unmarshal(respelt, into); err != nil {
		return nil, err
	}
	return proto.Marshal(into)
}

// respell keeps the members that message declares, in the form protojson reads.
func respell(object map[string]any, message protoreflect.MessageDescriptor) map[string]any {
	bySpelling := make(map[string]any, len(object))
	for name, value := range object {
		bySpelling[squeeze(name)] = value
	}
	respelt := map[string]any{}
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if value, ok := bySpelling[squeeze(string(field.Name()))]; ok {
			respelt[string(field.Name())] = respellValue(value, field)
		}
	}
	return respelt
}

func respellValue(value any, field protoreflect.FieldDescriptor) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = respellValue(value[i], field)
		}
	case map[string]any:
		if field.Message() != nil {
			return respell(value, field.Message())
		}
	case string:
		if field.Kind() == protoreflect.BytesKind && !isBinary(field) {
			return []byte(value)
		}
	}
	return value
}

func squeeze(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
