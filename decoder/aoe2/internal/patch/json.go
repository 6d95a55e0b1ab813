package patch

import (
	"bytes"
	"strconv"

	"hindsight/decoder/aoe2/internal/schema"
)

// AppendJSON writes the item, without the fields that are zero or empty. An
// object or container more than depth levels down is written as its size, in
// "$more". A depth of 0 means all levels.
func (i Item) AppendJSON(dst []byte, depth int) []byte {
	if depth <= 0 {
		depth = -1
	}
	return i.appendJSON(dst, depth)
}

func (i Item) appendJSON(dst []byte, levels int) []byte {
	switch {
	case i.IsValue():
		return appendValue(dst, i.of, i.value)
	case i.container == schema.Single && i.node == nil:
		return append(dst, "null"...)
	case i.container == schema.Single:
		return i.node.appendObject(dst, levels)
	case levels == 0:
		return append(appendInt(dst, `{"$more":`, i.node.Len()), '}')
	}
	brackets := "[]"
	if i.container == schema.Map {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for key, element := range i.node.All() {
		if i.container == schema.Map {
			dst = append(appendInt(dst, `"`, int(key)), `":`...)
		}
		dst = append(single(i.of, element).appendJSON(dst, levels-1), ',')
	}
	return append(bytes.TrimSuffix(dst, []byte{','}), brackets[1])
}

func (n *Node) appendObject(dst []byte, levels int) []byte {
	dst = appendInt(dst, `{"$model":`, int(n.model.ID))
	members := 0
	for _, f := range n.model.Ordered {
		member := n.member(f)
		if member.isEmpty() {
			continue
		}
		if members++; levels != 0 {
			dst = append(append(append(dst, `,"`...), f.Name...), `":`...)
			dst = member.appendJSON(dst, levels-1)
		}
	}
	if levels == 0 {
		dst = appendInt(dst, `,"$more":`, members)
	}
	return append(dst, '}')
}

func (i Item) isEmpty() bool {
	switch {
	case i.container != schema.Single:
		return i.node.Len() == 0
	case i.of == schema.F32 || i.of == schema.F64:
		return number(i.of, i.value) == 0 // also -0
	}
	return i.node == nil && allZero(i.value)
}

func appendInt(dst []byte, prefix string, n int) []byte {
	return strconv.AppendInt(append(dst, prefix...), int64(n), 10)
}
