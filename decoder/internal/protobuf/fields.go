package protobuf

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"hindsight/decoder/timeline"
)

// Names gives fields their names, by their numbers from the outside in, such as "1.3".
type Names map[string]string

// Fields ties a message's values to their bytes, which start at offset in a packet.
// With no schema, bytes are shown as text if they are that, or else as a message if they can be one.
func (m Message) Fields(offset int, names Names) []timeline.PacketField {
	return m.fields(offset, names, "", 0)
}

func (m Message) fields(offset int, names Names, parent string, depth int) (fields []timeline.PacketField) {
	const maxDepth, maxExact = 5, 1 << 53 // each level repeats the values of those below it
	for part := range Parts(m) {
		path, inner := fmt.Sprint(parent, part.Number), Message(part.Data)
		field := timeline.PacketField{Name: cmp.Or(names[path], fmt.Sprint(part.Number)), Offset: offset + part.Offset, Length: part.Length}
		switch value := int64(part.Value); {
		case value > maxExact || value < -maxExact:
			field.Value = strconv.FormatInt(value, 10)
		case part.Type != protowire.BytesType:
			field.Value = m.float(part)
		case utf8.Valid(inner) && !bytes.ContainsFunc(inner, unicode.IsControl):
			field.Value = string(inner)
		case depth < maxDepth && inner.Valid():
			field.Fields = inner.fields(offset+part.DataOffset(), names, path+".", depth+1)
			field.Value = timeline.FieldsByName(field.Fields)
		default:
			field.Value = hex.EncodeToString(inner)
		}
		fields = append(fields, field)
	}
	return fields
}
