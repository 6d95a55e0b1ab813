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

// FromJSON decodes an event or command of a .vrec file, using the empty message
// into, and returns its protobuf encoding. Such an object has a "kind" beside its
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
	converted, err := json.Marshal(toProtoJSON(map[string]any{kind: fields}, into.ProtoReflect().Descriptor()))
	if err != nil {
		return nil, err
	}
	if err := protojson.Unmarshal(converted, into); err != nil {
		return nil, err
	}
	return proto.Marshal(into)
}

// toProtoJSON keeps the members that message declares, in the form protojson reads.
func toProtoJSON(object map[string]any, message protoreflect.MessageDescriptor) map[string]any {
	byFoldedName := make(map[string]any, len(object))
	for name, value := range object {
		byFoldedName[foldName(name)] = value
	}
	converted := map[string]any{}
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if value, ok := byFoldedName[foldName(string(field.Name()))]; ok {
			converted[string(field.Name())] = valueToProtoJSON(value, field)
		}
	}
	return converted
}

func valueToProtoJSON(value any, field protoreflect.FieldDescriptor) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = valueToProtoJSON(value[i], field)
		}
	case map[string]any:
		if field.Message() != nil {
			return toProtoJSON(value, field.Message())
		}
	case string:
		if field.Kind() == protoreflect.BytesKind && !isBinary(field) {
			return []byte(value)
		}
	}
	return value
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
