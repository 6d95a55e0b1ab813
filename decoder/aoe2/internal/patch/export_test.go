package patch

// Reweigh walks the tree, where Weight keeps a running total.
func (m *Machine) Reweigh() int64 { return m.Root().weight() }
