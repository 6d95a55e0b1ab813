package decoder_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"maps"
	"slices"
	"testing"

	"hindsight/decoder"
	"hindsight/decoder/internal/memory"
	"hindsight/decoder/timeline"
)

// digest decodes a file, and describes the output in lines of counts and hashes.
// They hold no text from the file, so no player's name.
func digest(t *testing.T, file []byte) []string {
	games, _ := decoder.New(decoder.Options{})
	game, whole, err := games.Detect(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var rec memory.Recording
	summary, err := game.Decode(t.Context(), whole, &rec)
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprint("revision ", game.Traits().Revision)}
	parts := hashes{}
	if report := summary.Report; report != nil {
		for _, role := range report.Roles {
			lines = append(lines, describeRole(role))
		}
		parts.addJSON(t, "report", report)
		summary.Report = nil
	}
	parts.addJSON(t, "summary", []any{summary, summary.Partial})
	for _, p := range rec.AllPackets {
		parts.add("payloads", p.Payload)
		parts.add("packets", fmt.Append(nil, p.Seq, p.T, p.PacketKind, p.Entity, len(p.Payload), orNil(p.Clock)))
	}
	for _, e := range rec.Events {
		parts.addJSON(t, "events "+e.Kind, e)
	}
	for _, e := range rec.Commands {
		parts.addJSON(t, "commands", e)
	}
	for _, c := range rec.Chunks {
		parts.add("frames", append(fmt.Append(nil, c.Start, c.End), c.Data...))
	}
	for _, a := range rec.Attachments {
		parts.add("attachments "+a.Name, append(fmt.Append(nil, a.T, a.Seq), a.Data...))
	}
	for _, explanation := range explainEachKind(t, game, &rec) {
		parts.addJSON(t, "explanations", explanation)
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		lines = append(lines, fmt.Sprintf("%s %d %x", name, parts[name].count, parts[name].Sum(nil)[:6]))
	}
	return lines
}

func describeRole(role timeline.Role) string {
	if !role.Assigned {
		return fmt.Sprintf("role %s unassigned", role.Name)
	}
	return fmt.Sprintf("role %s %v/%v %d", role.Name, orNil(role.Type), orNil(role.Subtype), role.Packets)
}

func orNil[T any](p *T) any {
	if p == nil {
		return "-"
	}
	return *p
}

// explainEachKind explains the first few small packets of each kind.
func explainEachKind(t *testing.T, game timeline.Game, rec *memory.Recording) (all []timeline.Explanation) {
	const few, small = 5, 16 << 10
	explain, err := game.Explainer(t.Context(), rec)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[timeline.PacketKind]int{}
	for _, p := range rec.AllPackets {
		if seen[p.PacketKind]++; seen[p.PacketKind] <= few && len(p.Payload) <= small {
			explanation, err := explain(t.Context(), p, true)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, explanation)
		}
	}
	return all
}

type countedHash struct {
	hash.Hash
	count int
}

type hashes map[string]*countedHash

func (h hashes) add(name string, data []byte) {
	if h[name] == nil {
		h[name] = &countedHash{Hash: sha256.New()}
	}
	h[name].count++
	h[name].Write(data)
}

func (h hashes) addJSON(t *testing.T, name string, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	h.add(name, data)
}
