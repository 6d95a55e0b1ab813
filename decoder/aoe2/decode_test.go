package aoe2_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"hindsight/decoder/aoe2"
	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/internal/memory"
	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
)

func gameWithANewField(t *testing.T) []byte {
	return varintFile(t,
		snapshot(0),
		delta(50, set(villagerID, schema.EntityHP, float32(20))),
		delta(70, set(villagerID, schema.EntityHP, float32(15)), set(villagerID, 200, uint16(9))),
		withEvents(delta(300), chat(1, "still here")),
		snapshot(400),
		delta(500, set(villagerID, schema.EntityHP, float32(5))),
	)
}

func TestUnknownFieldStopsUntilTheNextSnapshot(t *testing.T) {
	d := decode(t, gameWithANewField(t))
	same(t, "names", d.names(), []string{"snapshot", "delta", "", "", "snapshot", "delta"})
	same(t, "partial", d.Partial, true)
	mentions(t, d.Warnings[0], "Frame 2", "byte 27", "field 200", "CombatEntity (12)", "schema", "frame 4")
	same(t, "chat", d.eventsOf("chat")[0].Text, "still here")
	for at, want := range map[timeline.Time]int{70: 20, 399: 20, 400: 25, 500: 5} {
		same(t, fmt.Sprint("tree at ", at), d.valueAt(at, "world.entities.7.hp"), want)
		same(t, fmt.Sprint("frames at ", at), d.frameValue(at, villagerID, timeline.HP), want)
	}
	mentions(t, toJSON(t, d.explain(2, true)), "world.entities[7].hp = 15", "unknown field 200")
	guess := d.explain(2, true).Fields[0]
	same(t, "the bytes of its value", d.AllPackets[2].Payload[guess.Offset:][:guess.Length], []byte{9, 0})
	same(t, "gaps", d.viewJSON("gaps", timeline.Query{}), `{"items":[{"from":0.07,"until":0.4,"packet":2}]}`)
	mentions(t, toJSON(t, d.explain(3, true)), `"instructions":[]`, "next snapshot", "still here")
	mentions(t, toJSON(t, d.explain(4, true)), "world = new World")
}

func TestSchemaFileAddsAField(t *testing.T) {
	source, err := os.ReadFile("internal/schema/2026.json")
	must(t, err)
	const anchor = `{"id": 12, "name": "hp"`
	path := filepath.Join(t.TempDir(), "next.json")
	must(t, os.WriteFile(path, bytes.Replace(source, []byte(anchor),
		[]byte(`{"id": 200, "name": "morale", "container": "single", "type": "u16"}, `+anchor), 1), 0o600))
	d := decodeWith(t, newGame(t, timeline.DefaultLimits(), path), gameWithANewField(t))
	same(t, "partial", d.Partial, false)

	must(t, os.WriteFile(path, []byte("{}"), 0o600))
	d.game = defaultGame(t) // as after a restart with no schema file
	same(t, "new field", d.valueAt(70, "world.entities.7.morale"), 9)

	for name, mention := range map[string]string{path: "model 0", "2019": "2026, 2021"} {
		_, err := aoe2.New(timeline.DefaultLimits(), name)
		mentions(t, fmt.Sprint(err), name, mention)
	}
}

func TestTheOtherBuiltInSchemaTakesOverWhenOnlyItFits(t *testing.T) {
	const particles, particle, oddField = 20, 39, 32 // the one field whose width differs
	wide := func(w *patch.Writer) {
		w.Resize(particles, 1)
		w.CreateKey(particles, particle, 0)
		w.Assign(oddField, float32(1.1))
		w.Pop()
	}
	long := func(w *patch.Writer) { // enough for a checkpoint
		for range 400_000 {
			w.Assign(schema.WorldWidth, int32(2))
		}
	}
	hp := func(value float32) func(*patch.Writer) { return set(villagerID, schema.EntityHP, value) }
	for given, edit := range map[string]func(*patch.Writer){"2021": set(villagerID, 60, float32(1)), "2026": wide} {
		d := decodeWith(t, newGame(t, timeline.DefaultLimits(), given),
			varintFile(t, snapshot(0), delta(50, long, hp(20)), delta(100, edit, hp(15)), delta(150, long), delta(200, hp(10))))
		same(t, "warnings", d.Warnings, []string{})
		mentions(t, d.Report.Checks[0].Note, string(schema.BuiltIn(given).Other().Source))
		same(t, "hp", []any{d.valueAt(50, "world.entities.7.hp"), d.valueAt(100, "world.entities.7.hp"), d.frameValue(200, villagerID, timeline.HP)}, []int{20, 15, 10})
		same(t, "history", len(view[struct{ Points []any }](d, "history", timeline.Query{Path: "world.entities.7.hp"}).Points), 4)
	}
}

func TestTheValueOfAnUnknownFieldIsGuessed(t *testing.T) {
	for want, value := range map[string]any{"07 (7 as u8)": uint8(7), "00 00 c0 3f (1069547520 as i32, 1.5 as f32)": float32(1.5), `("Sim" as string)`: "Sim"} {
		d := decode(t, varintFile(t, snapshot(0), delta(50, set(villagerID, 200, value), set(archerID, schema.EntityHP, float32(3)))))
		mentions(t, d.Warnings[0], "field 200", want, "other built-in schema")
		if strings.Count(d.Warnings[0], ") or ") > 1 {
			t.Errorf("too many guesses: %s", d.Warnings[0])
		}
	}
}

func TestRecordingThatStartsWithDeltas(t *testing.T) {
	d := decode(t, varintFile(t, delta(100), delta(200), snapshot(300)))
	mentions(t, d.Warnings[0], "does not start with a snapshot", "frame 2")
	same(t, "entities", []int{len(d.entitiesAt(100)), len(d.entitiesAt(300))}, []int{0, 2})
	_, err := d.query("tree", timeline.Query{T: 200})
	refused(t, err, refusal.NotFound, "unknown")

	d = decode(t, varintFile(t, delta(100)))
	same(t, "with no snapshot at all", []any{d.Map, d.Players, d.Partial}, []any{nil, []any{}, true})
	_, err = d.query("terrain", timeline.Query{T: 100})
	refused(t, err, refusal.NotFound, "no terrain")
}

func TestTimeNeverRunsBackwards(t *testing.T) {
	stamped := func(frame *cade.Frame, millis uint32) *cade.Frame {
		frame.Time = millis
		return frame
	}
	d := decode(t, varintFile(t,
		snapshot(9000), delta(9100),
		snapshot(9100),                                     // a reconnection
		stamped(delta(9200), 0), stamped(delta(9300), 4e9), // damaged stamps
		delta(9400),
		snapshot(0), delta(100), // a restart
		delta(50), delta(60), // a rewind
	))
	var times, clocks []any
	for _, p := range d.AllPackets {
		times, clocks = append(times, int(p.T)), append(clocks, p.Clock)
	}
	same(t, "times", times, []int{9000, 9100, 9100, 9100, 9100, 9400, 9401, 9501, 9502, 9512})
	same(t, "clocks", clocks, []any{nil, nil, nil, 0, nil, nil, 0, 0.1, 0.05, 0.06})
	same(t, "restarts", len(d.eventsOf("restart")), 2)
	same(t, "around the restart", []any{d.valueAt(9400, "world.time"), d.valueAt(9401, "world.time")}, []int{9400, 0})
	check := d.Report.Checks[1]
	same(t, check.Name, []any{check.Stream, check.Official, check.Verdict}, []any{8, 10, "differs"})
}

func TestRefusalNamesTheLimitsFlag(t *testing.T) {
	file := gzipped(t, varintFile(t, snapshot(0), delta(100), delta(5000)))
	for flag, lower := range map[string]func(*timeline.Limits){
		"--max-inflated bytes": func(l *timeline.Limits) { l.Inflated = 100 },
		"--max-inflated state": func(l *timeline.Limits) { l.Inflated = 2000 },
		"--max-streamed":       func(l *timeline.Limits) { l.Streamed = 100 },
		"--max-packets":        func(l *timeline.Limits) { l.Packets = 2 },
		"--max-clock":          func(l *timeline.Limits) { l.Clock = 4999 },
		"--max-nesting":        func(l *timeline.Limits) { l.Nesting = 2 },
		"--max-list":           func(l *timeline.Limits) { l.List = 2 },
	} {
		limits := timeline.DefaultLimits()
		lower(&limits)
		_, err := tryDecode(t, newGame(t, limits, ""), bytes.NewReader(file))
		refused(t, err, refusal.TooLarge, strings.Fields(flag)...)
	}
}

func TestHugeResize(t *testing.T) {
	huge := func(w *patch.Writer) { w.Resize(schema.WorldTiles, 1<<31-1) }
	_, err := tryDecode(t, defaultGame(t), bytes.NewReader(varintFile(t, snapshot(0, huge))))
	refused(t, err, refusal.TooLarge, "map_tiles", "--max-list")

	d := decode(t, varintFile(t, snapshot(0), delta(100, huge)))
	mentions(t, d.Warnings[0], "Frame 1", "--max-list")
	mentions(t, toJSON(t, d.explain(1, true)), "--max-list")
}

func TestFailuresThatAreNotTheFilesFault(t *testing.T) {
	file, game := varintFile(t, snapshot(0), delta(100)), defaultGame(t)
	broken := errors.New("the disk broke")
	if _, err := tryDecode(t, game, io.MultiReader(bytes.NewReader(file), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("a failed read gives %v", err)
	}
	if _, err := game.Decode(t.Context(), bytes.NewReader(file), fullDisk{memory.Discard, broken}); !errors.Is(err, broken) {
		t.Errorf("a failed write gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := game.Decode(ctx, bytes.NewReader(file), memory.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled decode gives %v", err)
	}
	if err := writeView(ctx, game.Views()["tree"], decode(t, file).Recording, timeline.Query{T: 100}, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled view gives %v", err)
	}
}

type fullDisk struct {
	timeline.Sink
	err error
}

func (f fullDisk) Frames(timeline.Chunk) error { return f.err }

func TestGameIsSafeForConcurrentUse(t *testing.T) {
	game, file := defaultGame(t), varintFile(t, gameWithEvents()...)
	for range 8 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			d := decodeWith(t, game, file)
			same(t, "time", d.valueAt(d.End, "world.time"), 900)
			mentions(t, toJSON(t, d.explain(1, true)), "world.time = 100")
		})
	}
}

func TestDemo(t *testing.T) {
	longTest(t)
	var file, again bytes.Buffer
	must(t, defaultGame(t).WriteDemo(&file))
	must(t, defaultGame(t).WriteDemo(&again))
	if !bytes.Equal(file.Bytes(), again.Bytes()) {
		t.Error("the demo differs from one time to the next")
	}
	d := decode(t, file.Bytes())
	same(t, "summary", []any{d.Simulated, d.Partial, len(d.Players), d.WinnerTeam}, []any{true, false, 4, 1})
	for _, kind := range []string{"kill", "damage", "chat", "tribute", "market", "research", "age"} {
		if len(d.eventsOf(kind)) == 0 {
			t.Errorf("the demo has no %s", kind)
		}
	}
	for _, check := range d.Report.Checks {
		same(t, check.Name, check.Verdict, timeline.Agrees)
	}
}
