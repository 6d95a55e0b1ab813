package wot

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/packets"
)

// TestSamples holds each real replay to the game server's results, and to
// itself. With -v it prints the figures of docs/wot.md.
func TestSamples(t *testing.T) {
	var total, named, kills int
	var turrets, fars []float64
	for _, s := range allSamples(t) {
		t.Run(s.name, func(t *testing.T) {
			file := s.open(t)
			d := decodeFile(t, file)
			d.agreesWith(s.want)
			d.checkConsistency()
			d.checkExplanations()
			header, _ := file.Header()
			for _, p := range d.Players {
				if tag := header.Vehicles[p.ID].Tag; tag != "" {
					same(t, "vehicle", cmp.Or(p.Vehicle.FormerKey, p.Vehicle.Key), tag)
				}
			}
			for _, check := range d.Report.Checks {
				if check.Verdict == timeline.Differs {
					t.Errorf("the trust report has %s", asJSON(t, check))
				}
			}
			if degrees := d.turretError(); degrees >= 1 {
				t.Errorf("turrets lie a median %.2f° from the tracers", degrees)
			} else if degrees >= 0 {
				turrets = append(turrets, degrees)
			}
			d.checkFarPositionsJoinTheTrack()
			if metres := d.check("Far positions").Stream; metres != nil {
				fars = append(fars, *metres)
			}
			total, kills = total+len(d.AllPackets), kills+len(s.want.Kills)
			for _, p := range d.AllPackets {
				if p.Name != "" {
					named++
				}
			}
			t.Run("without its results block", func(t *testing.T) { withoutResults(t, file, d) })
			if strings.HasPrefix(s.want.Client, "1.2") || strings.HasPrefix(s.want.Client, "2.") {
				t.Run("after the next patch", func(t *testing.T) { afterNextPatch(t, file, s.want, d) })
				t.Run("without arena updates", func(t *testing.T) { withoutArenaUpdates(t, file, s.want, d) })
			}
		})
	}
	if len(turrets) == 0 || len(fars) < len(turrets)*9/10 || named*100 < total*90 {
		t.Fatalf("%d of %d packets are named, and %d replays have turrets", named, total, len(turrets))
	}
	t.Logf("%.1f%% of %d packets named; %d kills checked", 100*float64(named)/float64(total), total, kills)
	t.Logf("medians: turrets %.2f° to %.2f° in %d replays; far positions %.1f m to %.1f m in %d",
		slices.Min(turrets), slices.Max(turrets), len(turrets), slices.Min(fars), slices.Max(fars), len(fars))
}

func (d decoded) agreesWith(want expectation) {
	t := d.t
	same(t, "partial", d.Partial, false)
	same(t, "packets", d.PacketCount, want.PacketCount)
	same(t, "packets kept", len(d.AllPackets), want.PacketCount)
	same(t, "recorder", d.Recorder, &want.Recorder)
	same(t, "players", len(d.Players), cmp.Or(want.Players, want.HeaderPlayers))
	if want.ArenaID != nil {
		same(t, "arena", d.ArenaID, want.ArenaID)
		same(t, "winner", d.WinnerTeam, want.Winner)
	}
	if want.BattleStart != 0 && (d.BattleStart == nil || math.Abs(d.BattleStart.Seconds()-want.BattleStart) > 0.1) {
		t.Errorf("the battle starts at %s, want %g", asJSON(t, d.BattleStart), want.BattleStart)
	}
	if lines := len(d.events(timeline.Chat)); lines < want.ChatLines {
		t.Errorf("%d lines of chat, want %d", lines, want.ChatLines)
	}
	if want.Kills != nil {
		kills := map[int32]int32{}
		for _, e := range d.events(timeline.Kill) {
			kills[*e.Target] = *cmp.Or(e.Actor, e.Target)
		}
		same(t, "kills", kills, want.Kills)
	}
	if want.Health != nil {
		own := d.state(d.End)[want.Recorder]
		same(t, "the recorder's health", value(own, timeline.HP), want.Health)
		same(t, "the recorder's health is from the results", own.Is(timeline.HPFromResults), false)
	}
	marked := 0
	for _, tank := range d.state(d.End) {
		if tank.Is(timeline.MaxHPFromResults) {
			marked++
		}
	}
	reported := slices.ContainsFunc(d.Report.Checks, func(c timeline.Check) bool { return strings.Contains(strings.ToLower(c.Name), "full health") })
	same(t, "a full health from the results is marked if it is reported", marked > 0, reported)
	if want.Shots != nil {
		own := slices.DeleteFunc(d.events(timeline.Shot), func(e timeline.Event) bool { return e.Actor == nil || *e.Actor != want.Recorder })
		same(t, "the recorder's shots", len(own), *want.Shots)
	}
	if want.Mileage != nil {
		track, metres := d.track(want.Recorder), 0.0
		for i, p := range track[1:] {
			metres += math.Hypot(math.Hypot(p.X-track[i].X, p.Y-track[i].Y), *p.Z-*track[i].Z)
		}
		if math.Abs(metres-*want.Mileage) > 5+0.015**want.Mileage {
			t.Errorf("the recorder drives %.0f m, want %g", metres, *want.Mileage)
		}
	}
}

// checkConsistency checks what must hold of any battle without respawns.
func (d decoded) checkConsistency() {
	t := d.t
	first, last := d.state(d.Start), d.state(d.End)
	same(t, "entities", len(first), len(d.Players))
	for _, p := range d.Players {
		e := last[p.ID]
		if p.Name == "" || p.Team == 0 || p.Vehicle == nil {
			t.Errorf("player %d lacks a name, a team or a vehicle", p.ID)
		}
		if health, full := value(e, timeline.HP), value(e, timeline.MaxHP); health != nil && full != nil && *health > *full {
			t.Errorf("tank %d has %g of %g health", p.ID, *health, *full)
		}
		if health := value(e, timeline.HP); health != nil && (*health > 0) != e.Is(timeline.Alive) {
			t.Errorf("tank %d ends with %g health, and alive: %t", p.ID, *health, e.Is(timeline.Alive))
		}
		if survived, known := p.Result["survived"]; known && e.Is(timeline.Alive) != (survived == 1) {
			t.Errorf("tank %d ends alive: %t, but the results say %g", p.ID, e.Is(timeline.Alive), survived)
		}
	}
	var series struct{ Items []timeline.Series }
	view, _ := d.view("series")
	same(t, "error", json.Unmarshal(view.(json.RawMessage), &series), nil)
	for _, line := range series.Items {
		for _, point := range line.Points {
			sums := map[string]float64{}
			for _, e := range d.state(timeline.Seconds(point[0])) {
				if *value(e, timeline.Team) == float64(*line.Team) {
					sums["health"] += *cmp.Or(value(e, timeline.HP), value(e, timeline.MaxHP), new(math.NaN()))
					sums["alive"] += *value(e, timeline.Alive)
					if value(e, timeline.HP) == nil {
						sums["unknown_health"]++
					}
				}
			}
			if sum := sums[line.Name]; sum != point[1] && !math.IsNaN(sum) {
				t.Fatalf("team %d has %s %g at %g s, and its tanks %g", *line.Team, line.Name, point[1], point[0], sum)
			}
		}
	}
	lost := map[int32]float64{}
	for _, e := range d.Events {
		same(t, "the time of an event's packet", d.AllPackets[e.Packet].T, e.T)
		if e.Kind == timeline.Damage && e.Amount != nil {
			lost[*e.Target] += *e.Amount
		}
		if e.Kind == timeline.Chat && strings.Contains(e.Text, "<font") {
			t.Errorf("the chat in packet %d has markup", e.Packet)
		}
	}
	for _, p := range d.Players {
		official, known := p.Result["damage_received"]
		// A recorder is told of all its own damage. Official figures leave out some by ramming or drowning.
		if full := value(last[p.ID], timeline.MaxHP); full != nil && lost[p.ID] > *full || known && p.ID == *d.Recorder && first[p.ID].Is(timeline.Visible) && *d.BattleStart > 0 && lost[p.ID] < official {
			t.Errorf("tank %d is seen to lose %g health, and officially %g", p.ID, lost[p.ID], official)
		}
	}
}

// checkExplanations checks the first few packets of each kind.
func (d decoded) checkExplanations() {
	explain, err := tanks.Explainer(d.t.Context(), d.Recording)
	if err != nil {
		d.t.Fatal(err)
	}
	seen := map[timeline.PacketKind]int{}
	for _, p := range d.AllPackets {
		if seen[p.PacketKind]++; seen[p.PacketKind] > 5 {
			continue
		}
		explanation, err := explain(d.t.Context(), p, true)
		if _, jsonErr := json.Marshal(explanation); err != nil || jsonErr != nil {
			d.t.Fatal(p.Seq, err, jsonErr)
		}
		if p.Name != "" && p.Type != packets.TypeEnd && explanation.Decoded == nil {
			d.t.Errorf("packet %d is named %s but not decoded", p.Seq, p.Name)
		}
		for _, field := range explanation.Fields {
			if field.Offset < 0 || field.Offset+field.Length > len(p.Payload) {
				d.t.Errorf("field %s lies outside packet %d", field.Name, p.Seq)
			}
		}
	}
}

// median is -1 for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return -1
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// turretError sets the frames' turrets against the shots' lines, in degrees.
func (d decoded) turretError() float64 {
	var errors []float64
	for _, e := range d.events(timeline.Shot) {
		if e.Actor == nil || e.At == nil {
			continue
		}
		if shooter := d.state(e.T)[*e.Actor]; shooter != nil && shooter.Is(timeline.Visible) && value(shooter, timeline.Turret) != nil {
			line := math.Atan2(e.At.X-e.From.X, e.At.Y-e.From.Y)
			errors = append(errors, math.Abs(packets.Turn(line-*value(shooter, timeline.Turret)))*180/math.Pi)
		}
	}
	return median(errors)
}

// check returns the trust report's check whose name starts so.
func (d decoded) check(name string) timeline.Check {
	return d.Report.Checks[slices.IndexFunc(d.Report.Checks, func(c timeline.Check) bool { return strings.HasPrefix(c.Name, name) })]
}

// checkFarPositionsJoinTheTrack looks at each place where a track passes between far and exact within a second.
func (d decoded) checkFarPositionsJoinTheTrack() {
	last := map[int32]timeline.Position{}
	for p, err := range tanks.Positions(d.t.Context(), d.Recording, timeline.PacketFilter{}) {
		if err != nil {
			d.t.Fatal(err)
		}
		if before, ok := last[p.Entity]; ok && before.Far != p.Far && p.T-before.T <= timeline.Second {
			if jump := math.Hypot(p.X-before.X, p.Y-before.Y); jump > 80 {
				d.t.Errorf("tank %d jumps %.0f m at %g s, so a far position went to the wrong tank", p.Entity, jump, p.T.Seconds())
			}
		}
		last[p.Entity] = p
	}
}
