package aoe2_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"hindsight/decoder/aoe2"
	"hindsight/decoder/internal/memory"
	"hindsight/decoder/refusal"
	"hindsight/decoder/timeline"
)

// decoded is a decoded recording with its summary and its game.
type decoded struct {
	*memory.Recording
	*timeline.Summary
	game timeline.Game
	t    testing.TB
}

func newGame(t testing.TB, limits timeline.Limits, schema string) timeline.Game {
	t.Helper()
	game, err := aoe2.New(limits, schema)
	must(t, err)
	return game
}

func defaultGame(t testing.TB) timeline.Game { return newGame(t, timeline.DefaultLimits(), "") }

func tryDecode(t testing.TB, game timeline.Game, file io.Reader) (decoded, error) {
	d := decoded{Recording: &memory.Recording{}, game: game, t: t}
	var err error
	d.Summary, err = game.Decode(t.Context(), file, d.Recording)
	return d, err
}

func decodeWith(t testing.TB, game timeline.Game, file []byte) decoded {
	t.Helper()
	if ours, err := game.Recognise(file[:min(len(file), timeline.HeadSize)]); !ours || err != nil {
		t.Fatalf("Recognise = %v, %v", ours, err)
	}
	d, err := tryDecode(t, game, bytes.NewReader(file))
	must(t, err)
	return d
}

func decode(t testing.TB, file []byte) decoded {
	t.Helper()
	return decodeWith(t, defaultGame(t), file)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}

// same compares two values by their JSON.
func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if g, w := toJSON(t, got), toJSON(t, want); g != w {
		t.Errorf("%s:\n got %.600s\nwant %.600s", what, g, w)
	}
}

func (d decoded) query(name string, q timeline.Query) (any, error) {
	var answer bytes.Buffer
	err := writeView(d.t.Context(), d.game.Views()[name], d.Recording, q, &answer)
	return json.RawMessage(bytes.TrimSpace(answer.Bytes())), err
}

func writeView(ctx context.Context, view timeline.View, rec timeline.Recording, q timeline.Query, w io.Writer) error {
	value, err := view(ctx, rec, q)
	if write, streamed := value.(timeline.Streamed); streamed {
		return write(w)
	}
	return cmp.Or(err, json.NewEncoder(w).Encode(value))
}

// view reads a view's answer as a client would.
func view[T any](d decoded, name string, q timeline.Query) (answer T) {
	d.t.Helper()
	value, err := d.query(name, q)
	must(d.t, err)
	must(d.t, json.Unmarshal([]byte(toJSON(d.t, value)), &answer))
	return answer
}

func (d decoded) entitiesAt(t timeline.Time) map[int32]timeline.Entity {
	d.t.Helper()
	cursor, err := d.Seek(t)
	must(d.t, err)
	entities := map[int32]timeline.Entity{}
	for e := range cursor.Entities() {
		entities[e.ID] = *e
	}
	return entities
}

func (d decoded) eventsOf(kind string) (events []timeline.Event) {
	for _, e := range d.Events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

// longTest marks a test that plays whole games, which the race detector slows twenty-fold.
func longTest(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole games")
	}
	t.Parallel()
}

func mentions(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q does not mention %q", text, word)
		}
	}
}

func refused(t testing.TB, err, kind error, words ...string) {
	t.Helper()
	var refused *refusal.Error
	if !errors.As(err, &refused) || !errors.Is(err, kind) {
		t.Fatalf("got %v, want a refusal of the kind %q", err, kind)
	}
	mentions(t, refused.Detail, words...)
}

func (d decoded) names() (names []string) {
	for _, p := range d.AllPackets {
		names = append(names, p.Name)
	}
	return names
}

func (d decoded) valueAt(t timeline.Time, path string) any {
	d.t.Helper()
	return view[any](d, "tree", timeline.Query{T: t, Path: path})
}

// frameValue returns a field of an entity in the frames, or nil.
func (d decoded) frameValue(t timeline.Time, id int32, field timeline.Field) any {
	entity := d.entitiesAt(t)[id]
	if value, known := entity.Get(field); known {
		return value
	}
	return nil
}

func (d decoded) explain(seq int, thorough bool) timeline.Explanation {
	d.t.Helper()
	explainer, err := d.game.Explainer(d.t.Context(), d.Recording)
	must(d.t, err)
	explanation, err := explainer(d.t.Context(), d.AllPackets[seq], thorough)
	must(d.t, err)
	return explanation
}

func (d decoded) positions(filter timeline.PacketFilter) (all []timeline.Position) {
	for position, err := range d.game.Positions(d.t.Context(), d.Recording, filter) {
		must(d.t, err)
		all = append(all, position)
	}
	return all
}
