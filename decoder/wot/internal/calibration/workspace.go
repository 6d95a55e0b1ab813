package calibration

import "hindsight/decoder/wot/internal/roster"

// Workspace is the lists that a survey sorts packets into. They are most of what
// it would allocate, so one survey after another may use the same Workspace.
type Workspace struct {
	members byGroup[[]int32]
	moves   [roster.MaxTanks][]stamp
	// held is the capacity of all the lists.
	held int
}

// keep stores the lists for the next survey. They never shrink, so all are
// dropped once they hold too much together.
func (w *Workspace) keep(groups []*group, logs []tankPackets) {
	const maxHeld = 1 << 20
	for _, g := range groups {
		list := w.members.of(g.Group)
		w.held, *list = w.held+cap(g.members)-cap(*list), g.members
	}
	for i, log := range logs {
		w.held, w.moves[i] = w.held+cap(log.moves)-cap(w.moves[i]), log.moves
	}
	if w.held > maxHeld {
		*w = Workspace{}
	}
}
