package calibration

import (
	"slices"
	"sort"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

// Group is the packets that share one meaning.
type Group struct {
	Type    uint32 `json:"type"`
	Subtype uint32 `json:"subtype"`
	// Avatar tells the avatar's subtypes from a tank's, which are numbered apart.
	Avatar bool `json:"avatar"`
}

// kind is the sort of group that a role can have.
type kind int

const (
	clientPacket kind = iota // a whole type, written by the client
	avatarMethod
	avatarProperty
	tankMethod
	tankProperty
)

func (g Group) kind() kind {
	switch {
	case g.Type == packets.TypeMethod && g.Avatar:
		return avatarMethod
	case g.Type == packets.TypeMethod:
		return tankMethod
	case g.Type == packets.TypeProperty && g.Avatar:
		return avatarProperty
	case g.Type == packets.TypeProperty:
		return tankProperty
	}
	return clientPacket
}

// Types and subtypes are small, so tables hold the groups. No client has had a number past 100.
const maxNumber = 512

type byGroup[T any] [tankProperty + 1][maxNumber]T

// slot returns the group's place in the table, or nil.
func (table *byGroup[T]) slot(g Group) *T {
	kind, number := g.kind(), g.Subtype
	if kind == clientPacket {
		number = g.Type
	}
	if number >= maxNumber {
		return nil
	}
	return &table[kind][number]
}

type group struct {
	Group
	kind    kind
	members []int32 // packet numbers
	taken   bool
}

// survey is a replay sorted into groups, and what the roles so far have taught.
type survey struct {
	Findings
	stream  *packets.Stream
	decoder *Decoder
	packet  packets.Packet
	groups  []*group
	index   byGroup[*group]
	calls   []int32 // properties and methods of entities other than the avatar
	moves   []int32 // positions and creates
	tanks   map[int32]*tankLog

	announced  map[int32]bool
	deaths     map[int32]timeline.Time
	arenaKills int
	firstPhase *Period
	tracers    map[uint32]Tracer
	bearings   []bearing // the tracers' first, then any aims
	farErrors  []float64
}

// tankLog is what is known of one tank, each list in the order of the file.
type tankLog struct {
	moves, creates []int32
	health, hits   []reading
}

type reading struct {
	seq   int
	t     timeline.Time
	value int
}

func newSurvey(stream *packets.Stream, roster *Roster, loader *pickle.Loader) *survey {
	s := &survey{stream: stream, tanks: map[int32]*tankLog{}, tracers: map[uint32]Tracer{}}
	s.Roster, s.announced, s.deaths = roster, map[int32]bool{}, map[int32]timeline.Time{}
	s.decoder = &Decoder{calibration: &s.Calibration, loader: loader}
	s.calls, s.moves = make([]int32, 0, stream.Len()/2), make([]int32, 0, stream.Len()*2/3)
	return s
}

func (s *survey) groupAvatarAndClient() {
	for seq := range s.stream.Len() {
		p := s.stream.At(seq)
		entity, hasEntity := p.Entity()
		subtype, isCall := p.Subtype()
		switch {
		case p.Type > packets.TypePosition:
			s.add(Group{Type: p.Type}, seq)
		case isCall && entity == s.Avatar:
			s.add(Group{p.Type, subtype, true}, seq)
		case isCall:
			s.calls = append(s.calls, int32(seq))
		case p.Type == packets.TypeAvatar && s.Avatar == 0:
			s.Avatar = entity
		case hasEntity && (p.Type == packets.TypePosition || p.Type == packets.TypeCreate):
			s.moves = append(s.moves, int32(seq))
		}
	}
}

func (s *survey) groupTanks() {
	logs := make([]tankLog, len(s.Roster.Members))
	for i, member := range s.Roster.Members {
		s.tanks[member.ID] = &logs[i]
	}
	for _, seq := range s.calls {
		p := s.stream.At(int(seq))
		if entity, _ := p.Entity(); s.Listing.Index(entity) >= 0 {
			subtype, _ := p.Subtype()
			s.add(Group{Type: p.Type, Subtype: subtype}, p.Seq)
		}
	}
	for _, seq := range s.moves {
		p := s.stream.At(int(seq))
		entity, _ := p.Entity()
		switch tank := s.tanks[entity]; {
		case tank != nil && p.Type == packets.TypeCreate:
			tank.creates = append(tank.creates, seq)
		case tank != nil:
			tank.moves = append(tank.moves, seq)
		case entity == s.Avatar && s.Roster.Recorder == 0 && p.Type == packets.TypePosition:
			s.findRecorder(seq)
		}
	}
}

// findRecorder stands in for a header that names nobody: the avatar starts out riding its tank.
func (s *survey) findRecorder(seq int32) {
	if position, ok := s.position(seq); ok && s.tanks[position.Parent] != nil {
		s.Roster.Recorder = position.Parent
	}
}

func (s *survey) add(key Group, seq int) {
	slot := s.index.slot(key)
	if slot == nil {
		return
	}
	if *slot == nil {
		*slot = &group{Group: key, kind: key.kind()}
		s.groups = append(s.groups, *slot)
	}
	(*slot).members = append((*slot).members, int32(seq))
}

// open readies the decoder for a packet. The packet is valid until the next call.
func (s *survey) open(seq int32) *packets.Packet {
	s.packet = s.stream.At(int(seq))
	s.decoder.open(&s.packet)
	return &s.packet
}

func (s *survey) position(seq int32) (position packets.Position, ok bool) {
	var r packets.Reader
	r.Reset(s.stream.At(int(seq)).Payload)
	r.Position(&position)
	return position, r.OK()
}

// poseNear returns a tank's exact pose nearest in time to t, if one lies within reach.
func (s *survey) poseNear(id int32, t, reach timeline.Time) (pose packets.Pose, found bool) {
	tank := s.tanks[id]
	if tank == nil {
		return pose, false
	}
	timeOf := func(i int) timeline.Time { return s.stream.At(int(tank.moves[i])).T }
	after := sort.Search(len(tank.moves), func(i int) bool { return timeOf(i) > t })
	for i := max(0, after-1); i <= after && i < len(tank.moves); i++ {
		if gap := max(timeOf(i)-t, t-timeOf(i)); gap <= reach {
			if position, ok := s.position(tank.moves[i]); ok && position.Parent == 0 {
				pose, found, reach = position.Pose, true, gap
			}
		}
	}
	return pose, found
}

// around returns the first few readings within reach of t.
func around(readings []reading, t, reach timeline.Time) []reading {
	const few = 32
	from := sort.Search(len(readings), func(i int) bool { return readings[i].t >= t-reach })
	to := sort.Search(len(readings), func(i int) bool { return readings[i].t > t+reach })
	return readings[from:min(to, from+few)]
}

// median returns nil for no values. It sorts them.
func median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	return &values[len(values)/2]
}
