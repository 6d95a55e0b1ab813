package patch

// RecountMemory walks the tree, whereas MemorySize returns a running total.
func (m *Machine) RecountMemory() int64 { return m.Root().memorySize() }
