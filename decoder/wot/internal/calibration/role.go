package calibration

import (
	"fmt"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

// rule is a role: how to read its packets into a message M, and how to tell
// that a group of packets has it.
type rule[M any] struct {
	name string
	on   kind
	// layouts lists the forms that the packets may have; nil is the one form 0.
	layouts func(s *survey, g *group) []int
	// read decodes one packet. It fails the reader if the packet has another shape.
	read func(d *Decoder, layout int) M
	// judge tests one message against the rest of the replay.
	judge func(s *survey, p *packets.Packet, m M) verdict
	// weigh, if set, tests the group as a whole instead.
	weigh func(s *survey, g *group) tally
	// learn keeps what later rules need. It sees every message of the role.
	learn func(s *survey, p *packets.Packet, m M)
	// wanted, if set, tells whether there is a need to learn.
	wanted func(s *survey) bool
	// evidence completes "12 of 12 ...", for the trust report.
	evidence string
	// least is the fewest fits that are evidence; the default is 1.
	least int
	use   use
}

// use is what a role's packets are good for.
type use int

const (
	told     use = iota // the battle hears of each
	shown               // only the inspector does
	framed              // only the start is understood, so they stay unnamed
	embedded            // records among others: the rest of the packet may have other roles
)

type verdict int

const (
	silent verdict = iota
	fits
	contradicts
)

// either is the verdict of a test that always has one.
func either(holds bool) verdict {
	if holds {
		return fits
	}
	return contradicts
}

type tally struct {
	fits, contradicts int
	// skipped is the number of packets passed over after each one judged.
	skipped int
}

// lead estimates by how many packets the fits outnumber the contradictions in
// the whole group. Samples alone would make a small group look like a large one.
func (t tally) lead() int { return (t.fits - t.contradicts) * (1 + t.skipped) }

func (t *tally) add(v verdict) {
	switch v {
	case fits:
		t.fits++
	case contradicts:
		t.contradicts++
	}
}

const (
	sampleSize = 64
	// quorum is the share of verdicts that must fit. Real groups score over 0.9
	// and wrong ones near 0, but some modes have attackers outside the roster.
	quorum = 0.6
	// hopeless is the lead of contradictions at which a group is given up.
	hopeless = 8
)

// role is a rule of any message type.
type role interface {
	traits() (name string, u use)
	// best returns the group and layout that fit best, and false on a tie or too little evidence.
	best(s *survey) (candidate, bool)
	teach(s *survey, c candidate)
	describe(t tally) string
	decode(d *Decoder, layout int) any
}

type candidate struct {
	group  *group
	layout int
	tally
}

func (r *rule[M]) traits() (string, use) { return r.name, r.use }

func (r *rule[M]) describe(t tally) string {
	return fmt.Sprintf("%d of %d %s.", t.fits, t.fits+t.contradicts, r.evidence)
}

func (r *rule[M]) decode(d *Decoder, layout int) any {
	m := r.read(d, layout)
	if r.use == shown || r.use == framed {
		return nil
	}
	return m
}

func (r *rule[M]) best(s *survey) (best candidate, sure bool) {
	for _, g := range s.groups {
		if g.kind != r.on || g.taken {
			continue
		}
		layouts := []int{0}
		if r.layouts != nil {
			layouts = r.layouts(s, g)
		}
		for _, layout := range layouts {
			t := r.test(s, g, layout)
			if t.fits < max(1, r.least) || float64(t.fits) < quorum*float64(t.fits+t.contradicts) {
				continue
			}
			if t.lead() > best.lead() {
				best, sure = candidate{g, layout, t}, true
			} else if t.lead() == best.lead() && g != best.group {
				sure = false
			}
		}
	}
	return best, sure
}

// test judges an even sample of the group. Embedded records are rare, so there
// it judges every packet, and one without a record says nothing.
func (r *rule[M]) test(s *survey, g *group, layout int) (t tally) {
	if r.weigh != nil {
		return r.weigh(s, g)
	}
	if r.use != embedded {
		t.skipped = len(g.members) / sampleSize
	}
	for i := 0; i < len(g.members) && t.contradicts < t.fits+hopeless; i += 1 + t.skipped {
		p := s.open(g.members[i])
		if m := r.read(s.decoder, layout); s.decoder.OK() {
			t.add(r.judge(s, p, m))
		} else if r.use != embedded {
			t.add(contradicts)
		}
	}
	return t
}

func (r *rule[M]) teach(s *survey, c candidate) {
	if r.learn == nil || r.wanted != nil && !r.wanted(s) {
		return
	}
	for _, seq := range c.group.members {
		p := s.open(seq)
		if m := r.read(s.decoder, c.layout); s.decoder.OK() {
			r.learn(s, p, m)
		}
	}
}

// assign gives a role to its group, if it has one, and reports either way.
func (s *survey) assign(r role) {
	name, use := r.traits()
	report := timeline.Role{Name: name, Evidence: "No group of packets gave enough evidence."}
	c, sure := r.best(s)
	switch {
	case sure:
		c.group.taken = use != embedded
		s.Assignments = append(s.Assignments, Assignment{name, c.group.Group, c.layout})
		r.teach(s, c)
		report.Assigned, report.Evidence = true, r.describe(c.tally)
		report.Type, report.Packets = &c.group.Type, len(c.group.members)
		if use == embedded {
			report.Packets = c.fits
		}
		if c.group.kind != clientPacket {
			report.Subtype = &c.group.Subtype
		}
	case c.group != nil:
		report.Evidence = "Two groups of packets fit equally well, so neither was chosen."
	}
	s.Roles = append(s.Roles, report)
}

// oneOf makes a rule's layouts of a fixed list.
func oneOf(layouts ...int) func(*survey, *group) []int {
	return func(*survey, *group) []int { return layouts }
}

// offsets makes a rule's layouts of every offset from first to last.
func offsets(first, last int) func(*survey, *group) []int {
	var layouts []int
	for offset := first; offset <= last; offset++ {
		layouts = append(layouts, offset)
	}
	return oneOf(layouts...)
}
