package patch

// RecountMemory walks the tree, whereas MemorySize returns a running total.
func (m *Machine) RecountMemory() int64 { return m.Root().memorySize() }

// The instructions that only tests write.

func (w *Writer) Reset(field uint8) { w.start(resetField, field) }

func (w *Writer) Insert(field uint8, index int32, value any) {
	w.start(insert, field).key(index).value(value)
}

func (w *Writer) CreateInsert(field, model uint8, index int32) {
	w.start(createInsert, field).model(model).key(index)
}

func (w *Writer) Remove(field uint8, index int32) { w.start(remove, field).key(index) }

func (w *Writer) Swap(field uint8, a, b int32) { w.start(swap, field).key(a).key(b) }
