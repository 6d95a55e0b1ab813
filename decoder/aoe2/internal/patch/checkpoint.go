package patch

import (
	"fmt"
	"slices"

	"hindsight/decoder/aoe2/internal/schema"
)

// A checkpoint is a patch that builds the whole tree. It has one extra action, pack,
// which is followed by a length, a memory size, and that length of instructions for
// the current object. Those run only when the object is first used. Most objects
// never are, so restoring is much faster than applying a snapshot.
const (
	pack action = 0xff

	packHeader = 1 + lengthSize + 8
	minPacked  = 32 // bytes; shorter content is faster to run than to store
)

// packed holds the instructions that fill a container's element on first use.
type packed struct {
	content    []byte
	builder    *Machine
	memorySize int64 // of the content, once unpacked
}

// AppendCheckpoint encodes the tree. It also packs the elements that were not used
// since the last checkpoint: they then take a third of the memory, and the next
// checkpoint only copies them.
func (m *Machine) AppendCheckpoint(dst []byte) []byte {
	w := checkpointWriter{dst, NewMachine(m.schema, m.limits)}
	w.object(m.Root())
	return w.Writer
}

type checkpointWriter struct {
	Writer
	builder *Machine
}

// Restore replaces the tree with that of a checkpoint, and keeps its bytes.
func (m *Machine) Restore(checkpoint []byte) error {
	m.Reset()
	m.restorer = NewMachine(m.schema, m.limits)
	err := m.restorer.build(m.Root(), checkpoint)
	m.memorySize = m.Root().memorySize()
	return err
}

// PackedSize is the part of MemorySize that Restore left packed, and that so takes no
// memory beyond the checkpoint's. Objects that were removed while packed still count.
func (m *Machine) PackedSize() int64 {
	if m.restorer == nil {
		return 0
	}
	return m.restorer.packedSize
}

func (m *Machine) build(object *Node, content []byte) error {
	m.stack, m.memorySize, m.workBudget = append(m.stack[:0], object), 0, m.maxWorkBudget()
	m.begin(content)
	var in instruction
	for at := m.runFast(content, 0); at < len(content); at = m.runFast(content, at+in.length) {
		rest := content[at:]
		if action(rest[0]) == pack && len(rest) >= packHeader && int64(le.Uint32(rest[1:])) <= int64(len(rest)-packHeader) {
			in.length = packHeader + int(le.Uint32(rest[1:]))
			m.top().packed = &packed{rest[packHeader:in.length], m, int64(le.Uint64(rest[1+lengthSize:]))}
			m.packedSize += m.top().packed.memorySize
		} else if err := m.step(&in, rest); err != nil {
			return &Fault{at, err}
		}
	}
	return m.end(content)
}

// use returns the object n, ready to be read or changed.
func (n *Node) use() *Node {
	if n.used = true; n.packed != nil {
		n.unpack()
	}
	return n
}

// unpackedCopy returns the object n for reading once, and leaves a packed n as small as it is.
func (n *Node) unpackedCopy() *Node {
	if n.packed == nil {
		return n
	}
	builder, packedSize := n.packed.builder, n.packed.builder.packedSize
	unpacked := newObject(n.model)
	unpacked.packed = n.packed
	unpacked.unpack()
	builder.packedSize = packedSize
	return unpacked
}

func (n *Node) unpack() {
	p := n.packed
	n.packed = nil
	p.builder.packedSize -= p.memorySize
	if err := p.builder.build(n, p.content); err != nil {
		// AppendCheckpoint wrote these bytes, so the fault is not in a user's file.
		panic(fmt.Sprintf("a stored checkpoint is damaged: %v", err))
	}
}

func (w *checkpointWriter) element(n *Node) {
	start := len(w.Writer)
	header := [packHeader]byte{byte(pack)}
	w.raw(header[:])
	if n.packed != nil {
		w.raw(n.packed.content)
	} else {
		w.object(n)
	}
	content := w.Writer[start+packHeader:]
	if len(content) < minPacked {
		w.Writer = slices.Delete(w.Writer, start, start+packHeader)
		return
	}
	le.PutUint32(w.Writer[start+1:], uint32(len(content)))
	memorySize := n.memorySize() - objectSize(n.model)
	le.PutUint64(w.Writer[start+1+lengthSize:], uint64(memorySize))
	if !n.used && n.packed == nil {
		n.packed = &packed{slices.Clone(content), w.builder, memorySize}
		clear(n.bytes)
		clear(n.nodes)
	}
	n.used = false
}

func (w *checkpointWriter) object(n *Node) {
	for _, f := range n.model.Ordered {
		if f.Inline {
			if value := n.inline(f); !allZero(value) {
				w.start(assignField, f.ID).raw(value)
			}
			continue
		}
		switch child := n.nodes[f.At]; {
		case child == nil:
		case f.Container != schema.Single:
			w.container(f, child)
		case f.Type == schema.Object:
			w.Create(f.ID, child.model.ID)
			w.object(child)
			w.Pop()
		default:
			w.start(assignField, f.ID).raw(child.bytes)
		}
	}
}

func (w *checkpointWriter) container(f *schema.Field, container *Node) {
	if f.Container == schema.List || container.Len() == 0 {
		w.Resize(f.ID, container.Len())
	}
	for key, element := range container.All() {
		switch {
		case element == nil:
			if f.Fill != nil {
				w.ResetKey(f.ID, key)
			}
			continue
		case f.Type != schema.Object:
			w.start(assignKey, f.ID).key(key).raw(element.bytes)
			continue
		case element.model == f.Fill:
			w.PushKey(f.ID, key)
		default:
			w.CreateKey(f.ID, element.model.ID, key)
		}
		w.element(element)
		w.Pop()
	}
}
