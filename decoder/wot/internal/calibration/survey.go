package calibration

import (
	"math"
	"slices"
	"sort"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
	"hindsight/decoder/wot/internal/roster"
)

// survey is a replay sorted into groups, and what is known from the roles found so far.
type survey struct {
	Findings
	stream *packets.Stream
	space  *Workspace
	packet packets.Packet
	groups []*group
	index  byGroup[*group]
	tanks  map[int32]*tankPackets

	// reports has the roles that were looked for so far.
	reports     map[*role]timeline.Role
	announced   map[int32]bool
	spectators  map[string]bool // by name
	deaths      map[int32]timeline.Time
	firstPeriod *message.Period
	// countdownEnd is the greatest Time until the arena updates reach the battle.
	countdownEnd  timeline.Time
	tracers       map[uint32]message.Tracer
	bearings      []bearing // the tracers' first, then any aims
	recorderShots []reading
	// serverZero is the server's clock at the recording's 0.
	serverZero *float64
	// records is the group of the role components, or nil. packetsWith has its packets by the ids of their records.
	packetsWith map[int][]int32
	records     *group
	farErrors   []float64
}

// tankPackets is what is known of one tank, each list in the order of the file.
type tankPackets struct {
	moves           []stamp
	creates, leaves []int32
	health, hits    []reading
}

// stamp is a packet and its time, kept small for quick searching.
type stamp struct{ seq, t int32 }

type reading struct {
	seq   int
	t     timeline.Time
	value int
}

func newSurvey(stream *packets.Stream, dialect *Dialect, tanks *roster.Roster, loader *pickle.Loader, space *Workspace) *survey {
	s := &survey{stream: stream, space: space, tanks: map[int32]*tankPackets{}, tracers: map[uint32]message.Tracer{}}
	s.Roster, s.announced, s.deaths = tanks, map[int32]bool{}, map[int32]timeline.Time{}
	s.Dialect, s.reports, s.spectators = dialect, map[*role]timeline.Role{}, map[string]bool{}
	s.countdownEnd = math.MaxInt64
	s.decoder = &Decoder{calibration: &s.Calibration, dialect: dialect, loader: loader, updates: map[updateKey]message.Message{}}
	return s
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
