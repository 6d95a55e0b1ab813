package aoe2_test

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"hindsight/decoder/aoe2"
	"hindsight/decoder/internal/memory"
	"hindsight/decoder/timeline"
)

// decoded is a recording with all that is needed to ask it questions.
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

func (d decoded) ask(name string, q timeline.Query) (any, error) {
	return d.game.Views()[name](d.t.Context(), d.Recording, q)
}

// view reads a view's answer as a client would.
func view[T any](d decoded, name string, q timeline.Query) (answer T) {
	d.t.Helper()
	value, err := d.ask(name, q)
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
