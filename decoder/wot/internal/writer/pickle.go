package writer

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Tuple is a Python tuple.
type Tuple []any

// Pickle writes a value as Python 2 does in protocol 2. It takes nil, int,
// int32, float64, string, Tuple, []any and map[string]any.
func Pickle(value any) []byte { return append(appendValue([]byte("\x80\x02"), value), '.') }

func appendValue(b []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, 'N')
	case int:
		return appendValue(b, int32(v))
	case int32:
		return le.AppendUint32(append(b, 'J'), uint32(v))
	case float64:
		return binary.BigEndian.AppendUint64(append(b, 'G'), math.Float64bits(v))
	case string:
		return append(le.AppendUint32(append(b, 'T'), uint32(len(v))), v...)
	case Tuple:
		return append(appendItems(b, v), 't')
	case []any:
		return append(appendItems(b, v), 'l')
	case map[string]any:
		var items []any
		for _, key := range slices.Sorted(maps.Keys(v)) {
			items = append(items, key, v[key])
		}
		return append(appendItems(b, items), 'd')
	}
	panic(fmt.Sprintf("cannot pickle a %T", value))
}

func appendItems(b []byte, items []any) []byte {
	b = append(b, '(')
	for _, item := range items {
		b = appendValue(b, item)
	}
	return b
}
