package patch

import (
	"strconv"
	"strings"

	"hindsight/decoder/aoe2/internal/schema"
)

// Path leads from the root by field names and keys.
type Path []string

// ParsePath reads world.entities.7.hp, and world.entities[7].hp as well.
func ParsePath(path string) Path {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

func (p Path) String() string { return strings.Join(p, ".") }

// Item is what a Path leads to. It is valid until the next patch.
type Item struct {
	container schema.Container
	of        schema.Type
	node      *Node  // of an object or a container
	value     []byte // of anything else
}

// IsValue tells whether the item is neither an object nor a container.
func (i Item) IsValue() bool { return i.container == schema.Single && i.of != schema.Object }

// Find follows as much of path as exists, and tells how many steps that was.
// A value or a container exists whenever its object does.
func (m *Machine) Find(path Path) (item Item, steps int) {
	item = Item{node: m.Root()}
	for i, step := range path {
		next, found := item.child(step)
		if !found {
			return item, i
		}
		item = next
	}
	return item, len(path)
}

func (i Item) child(step string) (Item, bool) {
	switch {
	case i.node == nil:
		return Item{}, false
	case i.container != schema.Single:
		key, err := strconv.ParseInt(step, 10, 32)
		element := i.node.At(int32(key))
		return single(i.of, element), err == nil && (element != nil || i.node.inRange(int32(key)))
	}
	f := i.node.model.Named(step)
	if f == nil {
		return Item{}, false
	}
	member := i.node.member(f)
	return member, member.node != nil || member.IsValue() || member.container != schema.Single
}

func single(of schema.Type, n *Node) Item {
	if of == schema.Object {
		return Item{node: n}
	}
	return Item{of: of, value: n.value()}
}

func (n *Node) member(f *schema.Field) Item {
	n = n.use()
	switch {
	case f.Inline:
		return Item{of: f.Type, value: n.inline(f)}
	case f.Container == schema.Single:
		return single(f.Type, n.nodes[f.At])
	}
	return Item{container: f.Container, of: f.Type, node: n.nodes[f.At]}
}
