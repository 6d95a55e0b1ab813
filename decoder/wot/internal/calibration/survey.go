package calibration

import (
	"math"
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

func kindOf(packetType uint32, avatar bool) kind {
	switch {
	case packetType != packets.TypeMethod && packetType != packets.TypeProperty:
		return clientPacket
	case packetType == packets.TypeMethod && avatar:
		return avatarMethod
	case packetType == packets.TypeMethod:
		return tankMethod
	case avatar:
		return avatarProperty
	}
	return tankProperty
}

// Types and subtypes are small, so tables hold the groups. No client has had a number past 100.
const maxNumber = 512

type byGroup[T any] [tankProperty + 1][maxNumber]T

// slot returns a group's place in the table, or nil.
func (table *byGroup[T]) slot(k kind, packetType, number uint32) *T {
	if k == clientPacket {
		number = packetType
	}
	if number >= maxNumber {
		return nil
	}
	return &table[k][number]
}

func (table *byGroup[T]) of(g Group) *T {
	return table.slot(kindOf(g.Type, g.Avatar), g.Type, g.Subtype)
}

type group struct {
	Group
	kind    kind
	members []int32 // packet numbers
	taken   bool
}

// before returns the last few members before packet seq.
func (g *group) before(seq, few int) []int32 {
	next, _ := slices.BinarySearch(g.members, int32(seq))
	return g.members[max(0, next-few):next]
}

// survey is a replay sorted into groups, and what the roles so far have taught.
type survey struct {
	Findings
	stream *packets.Stream
	packet packets.Packet
	groups []*group
	index  byGroup[*group]
	tanks  map[int32]*tankLog

	announced   map[int32]bool
	deaths      map[int32]timeline.Time
	firstPeriod *Period
	// countdownEnd lies in the far future until the arena updates reach the battle.
	countdownEnd timeline.Time
	tracers      map[uint32]Tracer
	bearings     []bearing // the tracers' first, then any aims
	farErrors    []float64
}

// tankLog is what is known of one tank, each list in the order of the file.
type tankLog struct {
	moves        []moment
	creates      []int32
	health, hits []reading
}

// moment is a packet and its time, kept small for quick searching.
type moment struct{ seq, t int32 }

type reading struct {
	seq   int
	t     timeline.Time
	value int
}

func newSurvey(stream *packets.Stream, roster *Roster, loader *pickle.Loader) *survey {
	s := &survey{stream: stream, tanks: map[int32]*tankLog{}, tracers: map[uint32]Tracer{}}
	s.Roster, s.announced, s.deaths = roster, map[int32]bool{}, map[int32]timeline.Time{}
	s.countdownEnd = math.MaxInt64
	s.decoder = &Decoder{calibration: &s.Calibration, loader: loader, updates: map[int]any{}}
	return s
}

func (s *survey) groupAvatarAndClient() {
	for seq := range s.stream.Heads {
		switch h := &s.stream.Heads[seq]; {
		case h.Type > packets.TypePosition:
			s.add(clientPacket, h, seq)
		case h.Entity == s.Avatar && h.IsCall:
			s.add(kindOf(h.Type, true), h, seq)
		case h.Type == packets.TypeAvatar && s.Avatar == 0:
			s.Avatar = h.Entity
		}
	}
}

func (s *survey) groupTanks() {
	logs := make([]tankLog, len(s.Listing.Tanks))
	for i, id := range s.Listing.Tanks {
		logs[i].moves = make([]moment, 0, s.stream.Len()/len(logs))
		s.tanks[id] = &logs[i]
	}
	for seq := range s.stream.Heads {
		h := &s.stream.Heads[seq]
		if !h.HasEntity {
			continue
		}
		switch i := s.Listing.Index(h.Entity); {
		case i < 0:
			if s.Roster.Recorder == 0 && h.Entity == s.Avatar && h.Type == packets.TypePosition {
				s.findRecorder(seq)
			}
		case h.Type == packets.TypePosition:
			logs[i].moves = append(logs[i].moves, moment{int32(seq), int32(s.stream.Time(seq))})
		case h.IsCall:
			s.add(kindOf(h.Type, false), h, seq)
		case h.Type == packets.TypeCreate:
			logs[i].creates = append(logs[i].creates, int32(seq))
		}
	}
}

// findRecorder stands in for a header that names nobody: the avatar starts out riding its tank.
func (s *survey) findRecorder(seq int) {
	var position packets.Position
	if position.Parse(s.stream.Payload(seq)) && s.tanks[position.Parent] != nil {
		s.Roster.Recorder = position.Parent
	}
}

func (s *survey) add(k kind, h *packets.Head, seq int) {
	slot := s.index.slot(k, h.Type, h.Subtype)
	if slot == nil {
		return
	}
	if *slot == nil {
		*slot = &group{Group: Group{h.Type, h.Subtype, k == avatarMethod || k == avatarProperty}, kind: k}
		s.groups = append(s.groups, *slot)
	}
	(*slot).members = append((*slot).members, int32(seq))
}

// open readies the decoder for a packet. The packet is valid until the next call.
func (s *survey) open(seq int32) *packets.Packet {
	s.stream.Load(int(seq), &s.packet)
	s.decoder.open(&s.packet)
	return &s.packet
}

// poseNear returns a tank's exact pose nearest in time to t, if one lies within reach.
func (s *survey) poseNear(id int32, t, reach timeline.Time) (pose packets.Pose, found bool) {
	tank := s.tanks[id]
	if tank == nil {
		return pose, false
	}
	timeOf := func(i int) timeline.Time { return timeline.Time(tank.moves[i].t) }
	after := sort.Search(len(tank.moves), func(i int) bool { return timeOf(i) > t })
	for i := max(0, after-1); i <= after && i < len(tank.moves); i++ {
		if gap := max(timeOf(i)-t, t-timeOf(i)); gap <= reach {
			var position packets.Position
			if position.Parse(s.stream.Payload(int(tank.moves[i].seq))) && position.Parent == 0 {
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
