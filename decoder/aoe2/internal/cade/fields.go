package cade

import (
	"encoding/hex"
	"errors"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// maxMessage is far more than an order to every unit in a game takes.
const maxMessage = 256 << 10

// Unknown is the kind of an event or command that the .proto files lack.
const Unknown = "unknown"

// Unmarshal decodes an Event or a Command.
func Unmarshal(data []byte, into proto.Message) error {
	if len(data) > maxMessage {
		return errors.New("it is implausibly long")
	}
	return proto.Unmarshal(data, into)
}

// Describe returns the snake_case kind of an Event or a Command, and its
// fields as values fit for JSON.
func Describe(message proto.Message) (kind string, fields map[string]any) {
	outer := message.ProtoReflect()
	which := outer.WhichOneof(outer.Descriptor().Oneofs().Get(0))
	if which == nil {
		return Unknown, map[string]any{"hex": hex.EncodeToString(outer.GetUnknown())}
	}
	fields = fieldsOf(outer.Get(which).Message())
	if command, ok := message.(*Command); ok && command.GetCommPlayerId() != 0 {
		fields["comm_player_id"] = command.GetCommPlayerId()
	}
	return string(which.Name()), fields
}

func fieldsOf(message protoreflect.Message) map[string]any {
	declared := message.Descriptor().Fields()
	fields := make(map[string]any, declared.Len())
	for i := range declared.Len() {
		field := declared.Get(i)
		value := message.Get(field)
		switch {
		case field.IsList():
			items := make([]any, value.List().Len())
			for j := range items {
				items[j] = JSONValue(field, value.List().Get(j))
			}
			fields[string(field.Name())] = items
		case field.Message() == nil || message.Has(field):
			fields[string(field.Name())] = JSONValue(field, value)
		}
	}
	return fields
}

// isBinary marks the one field of bytes that is not text.
func isBinary(field protoreflect.FieldDescriptor) bool { return field.Name() == "flare_flags" }

// JSONValue converts one value of a field, or one item of a list.
func JSONValue(field protoreflect.FieldDescriptor, value protoreflect.Value) any {
	switch {
	case field.Kind() == protoreflect.MessageKind:
		return fieldsOf(value.Message())
	case field.Kind() == protoreflect.FloatKind:
		if number := Finite(float32(value.Float())); number != nil {
			return *number
		}
		return nil
	case isBinary(field):
		return hex.EncodeToString(value.Bytes())
	case field.Kind() == protoreflect.BytesKind:
		return Text(value.Bytes())
	}
	return value.Interface()
}

// Text reads a field of text.
func Text(field []byte) string { return strings.ToValidUTF8(string(field), "\uFFFD") }

// Finite converts to the float64 with the same shortest decimal form, so 0.1 stays
// 0.1. It returns nil for NaN and the infinities.
func Finite(value float32) *float64 {
	wide, err := strconv.ParseFloat(strconv.FormatFloat(float64(value), 'g', -1, 32), 64)
	if err != nil || math.IsNaN(wide) || math.IsInf(wide, 0) {
		return nil
	}
	return &wide
}
