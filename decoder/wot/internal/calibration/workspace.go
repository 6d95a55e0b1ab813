package calibration

// Workspace is the lists that a survey sorts packets into. They are most of what
// it would allocate, so one survey after another may use the same Workspace.
type Workspace struct {
	members byGroup[[]int32]
	moves   [MaxTanks][]moment
	// held is the capacity of all the lists.
	held int
}

// keep takes the lists back, grown. Each keeps the greatest size that it has
// had, so once they add up to much the Workspace starts afresh.
func (w *Workspace) keep(groups []*group, logs []tankLog) {
	const mostHeld = 1 << 20
	for _, g := range groups {
		list := w.members.of(g.Group)
		w.held, *list = w.held+cap(g.members)-cap(*list), g.members
	}
	for i, log := range logs {
		w.held, w.moves[i] = w.held+cap(log.moves)-cap(w.moves[i]), log.moves
	}
	if w.held > mostHeld {
		*w = Workspace{}
	}
}
