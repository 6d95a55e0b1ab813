package patch

import "hindsight/decoder/aoe2/internal/schema"

// recentElements finds the parts that are entered again and again, by their keys' low bits.
// A look-up in a Go map would be half the cost of a patch.
type recentElements [1 << 15]struct {
	container, element *Node
	key                int32
}

// minRemembered is the size from which a map is worth the table.
const minRemembered = 64

func recentIndex(key int32) int { return int(uint32(key) % uint32(len(recentElements{}))) }

func (m *Machine) remember(container *Node, key int32, element *Node) {
	if len(container.keyed) < minRemembered {
		return
	}
	if m.recent == nil {
		m.recent = new(recentElements)
	}
	slot := &m.recent[recentIndex(key)]
	slot.container, slot.element, slot.key = container, element, key
}

// forget must be called for each key of a map that gets another element or none.
func (m *Machine) forget(key int32) {
	if m.recent != nil {
		slot := &m.recent[recentIndex(key)]
		slot.container, slot.element = nil, nil
	}
}

// enterRecent carries out a pushKey if the element is remembered.
func (m *Machine) enterRecent(owner *Node, f *schema.Field, key int32) bool {
	if m.recent == nil || f.Container != schema.Map || len(m.stack) != worldDepth || len(m.touches) >= maxTouches {
		return false
	}
	slot := &m.recent[recentIndex(key)]
	if slot.key != key || slot.container != owner.nodes[f.At] || slot.container == nil {
		return false
	}
	m.enterPart(owner, f, key, slot.element)
	m.stack = append(m.stack, slot.element.use())
	return true
}
