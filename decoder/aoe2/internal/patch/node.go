// Package patch applies the game's patches to a tree of objects. It also reads that
// tree, and writes patches and checkpoints.
package patch

import (
	"iter"
	"maps"
	"math"
	"slices"

	"hindsight/decoder/aoe2/internal/schema"
)

// Node is an object, a container, or a value that lies outside its object's
// bytes. Which of them it is follows from the field that holds it. A nil Node
// reads as absent, empty or zero, so look-ups can be chained. Even reading may
// unpack a Node, so a tree belongs to one goroutine.
type Node struct {
	model   *schema.Model   // of an object
	bytes   []byte          // an object's inline fields, or a value as a patch writes it
	nodes   []*Node         // an object's other fields, or a list's elements
	keyed   map[int32]*Node // a map's elements
	removed int32           // how many keys were deleted from keyed
	used    bool            // read or changed since the last checkpoint
	packed  *packed
}

// The approximate bytes of memory for a Node, a slot in a list and an entry in a
// map.
const (
	nodeSize  = 80
	slotSize  = 8
	entrySize = 32
)

func newObject(model *schema.Model) *Node {
	return &Node{model: model, bytes: make([]byte, model.Bytes), nodes: make([]*Node, model.Slots)}
}

func objectSize(model *schema.Model) int64 {
	return int64(nodeSize + model.Bytes + model.Slots*slotSize)
}

// memorySize is the memory that n and all below it take.
func (n *Node) memorySize() int64 {
	if n == nil {
		return 0
	}
	total := int64(nodeSize + len(n.bytes) + len(n.nodes)*slotSize + len(n.keyed)*entrySize)
	if n.packed != nil {
		total += n.packed.memorySize
	}
	for _, child := range n.nodes {
		total += child.memorySize()
	}
	if n.keyed != nil {
		for _, child := range n.keyed {
			total += child.memorySize()
		}
	}
	return total
}

// Is tells whether n is an object of that model or of one descended from it.
func (n *Node) Is(model uint8) bool { return n != nil && n.model.Is(model) }

func (n *Node) field(id uint8) *schema.Field {
	if n == nil || n.model == nil {
		return nil
	}
	return n.use().model.Fields[id]
}

func (n *Node) inline(f *schema.Field) []byte { return n.bytes[f.At : f.At+f.Width] }

// Named returns the set of an object's field of that name, which is empty if it has none.
func (n *Node) Named(name string) Fields {
	if n == nil || n.model == nil || n.model.Named(name) == nil {
		return 0
	}
	return FieldsOf(n.model.Named(name).ID)
}

// Number returns a numeric or boolean field, or 0 if n has no such field.
func (n *Node) Number(field uint8) float64 {
	if f := n.field(field); f != nil && f.Inline {
		if f.Type == schema.F32 { // most reads are of positions
			return float64(math.Float32frombits(le.Uint32(n.bytes[f.At:])))
		}
		return number(f.Type, n.inline(f))
	}
	return 0
}

// Int returns a field as a whole number.
func (n *Node) Int(field uint8) int32 { return int32(int64(n.Number(field))) }

// Text returns a string field, cut to limit bytes.
func (n *Node) Text(field uint8, limit int) string {
	if f := n.field(field); f != nil && f.Type == schema.String && f.Container == schema.Single {
		value := n.nodes[f.At].value()
		return text(value[:min(len(value), lengthSize+limit)])
	}
	return ""
}

// NumberAt returns one element of a container of numbers.
func (n *Node) NumberAt(field uint8, key int32) float64 {
	if element := n.Get(field).At(key); element != nil {
		return number(n.field(field).Type, element.bytes)
	}
	return 0
}

// Get returns the child object or the container in a field.
func (n *Node) Get(field uint8) *Node {
	if f := n.field(field); f != nil && !f.Inline {
		return n.nodes[f.At]
	}
	return nil
}

// At returns a container's element.
func (n *Node) At(key int32) *Node {
	switch {
	case n == nil || n.model != nil:
		return nil
	case n.keyed != nil:
		return n.keyed[key]
	case n.inRange(key):
		return n.nodes[key]
	}
	return nil
}

func (n *Node) inRange(index int32) bool { return index >= 0 && int(index) < len(n.nodes) }

// Len counts a container's elements, empty slots included.
func (n *Node) Len() int {
	if n == nil || n.model != nil {
		return 0
	}
	return len(n.nodes) + len(n.keyed)
}

// All yields a container's elements by rising key, empty slots as nil.
func (n *Node) All() iter.Seq2[int32, *Node] {
	return func(yield func(int32, *Node) bool) {
		if n.Len() == 0 {
			return
		}
		for i, element := range n.nodes {
			if !yield(int32(i), element) {
				return
			}
		}
		if n.keyed == nil {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(n.keyed)) {
			if !yield(key, n.keyed[key]) {
				return
			}
		}
	}
}

func (n *Node) value() []byte {
	if n == nil {
		return nil
	}
	return n.bytes
}
