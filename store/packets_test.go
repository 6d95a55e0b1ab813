package store

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"hindsight/decoder/timeline"
)

func randomPackets(random *rand.Rand, count int) []timeline.Packet {
	maybe := func(limit int) timeline.Option {
		if random.IntN(3) == 0 {
			return timeline.Option{}
		}
		return timeline.Some(random.IntN(limit) - 1)
	}
	packets := make([]timeline.Packet, count)
	for seq := range packets {
		packets[seq] = timeline.Packet{
			Seq: seq, T: timeline.Time(seq / 3 * 7), Entity: maybe(9), Payload: bytes.Repeat([]byte{byte(seq)}, random.IntN(200)),
			PacketKind: timeline.PacketKind{Type: uint32(random.IntN(4) - 1), Subtype: maybe(4), Name: []string{"", "position", "camera"}[random.IntN(3)]},
		}
		if random.IntN(50) == 0 {
			packets[seq].Clock = new(random.Float64())
		}
	}
	return packets
}

func writePackets(packets []timeline.Packet) func(timeline.Sink) error {
	return func(out timeline.Sink) error {
		for i := range packets {
			if err := out.Packet(&packets[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestChunkedPacketsFilterLikeAPlainList(t *testing.T) {
	s, ctx, random := open(t, t.TempDir()), t.Context(), rand.New(rand.NewPCG(1, 0))
	packets := randomPackets(random, 12000)
	recording := recordingOf(t, s, add(t, s, "a", timeline.Summary{}, writePackets(packets)))
	for range 30 {
		var filter timeline.PacketFilter
		for _, narrow := range []func(){
			func() {
				typ, subtype := uint32(random.IntN(4)-1), timeline.Some(random.IntN(3))
				filter.Where = func(k timeline.PacketKind, _ timeline.Option) bool {
					return k.Type == typ || k.Name == "position" && k.Subtype == subtype
				}
			},
			func() { filter.Entity = timeline.Some(random.IntN(9) - 1) },
			func() { filter.Span.From = &packets[random.IntN(8000)].T },
			func() { filter.Span.To = &packets[4000+random.IntN(8000)].T },
			func() { filter.FromSeq = random.IntN(9000) },
			func() {
				filter.Where = func(k timeline.PacketKind, entity timeline.Option) bool { return k.Name == "" || entity.Value%2 == 0 }
			},
		} {
			if random.IntN(3) == 0 {
				narrow()
			}
		}
		want := slices.DeleteFunc(slices.Clone(packets), func(p timeline.Packet) bool {
			return filter.Entity.Known && p.Entity != filter.Entity || !filter.MatchesPlace(&p) || filter.Where != nil && !filter.Where(p.PacketKind, p.Entity)
		})
		kinds, err := recording.CountPackets(ctx, filter, len(packets))
		check(t, err)
		counted := 0
		for _, kind := range kinds {
			counted += kind.Count
		}
		if counted != len(want) {
			t.Fatalf("%+v: counted %d, want %d", filter, counted, len(want))
		}
		skipped := random.IntN(len(want) + 1)
		filter, err = recording.Skip(ctx, filter, skipped)
		check(t, err)
		want = want[skipped:]
		for got, err := range recording.Packets(ctx, filter) {
			if err != nil || len(want) == 0 || !reflect.DeepEqual(got, want[0]) {
				t.Fatalf("%+v: got %+v (%v), want %+v", filter, got, err, want[:min(1, len(want))])
			}
			want = want[1:]
		}
		if len(want) > 0 {
			t.Fatalf("%+v: %d packets are missing", filter, len(want))
		}
	}
}

func FuzzPacketLabels(f *testing.F) {
	var chunk packetChunkBuilder
	for _, p := range randomPackets(rand.New(rand.NewPCG(1, 0)), 6) {
		chunk.add(&p)
	}
	f.Add(chunk.labels())
	f.Fuzz(func(t *testing.T, labels []byte) {
		layout, err := readLayout(labels)
		if err != nil {
			return
		}
		_ = scanLabels(labels, 0, 0, &timeline.PacketFilter{}, func(p *packetRef) bool {
			g := layout.groups[p.label]
			if p.size != g.size || p.size < 0 || p.row >= g.rows || g.start+g.rows*g.size > layout.sizes[g.frame] {
				t.Fatalf("row %d of %d bytes is not within %+v", p.row, p.size, g)
			}
			return true
		})
	})
}

func TestPayloadsComeBackFromColumns(t *testing.T) {
	s, random := open(t, t.TempDir()), rand.New(rand.NewPCG(2, 0))
	packets := make([]timeline.Packet, 20000)
	for seq := range packets {
		// Short payloads are common enough for columns, and long ones are not.
		payload := make([]byte, int(random.ExpFloat64()*20))
		for i := range payload {
			payload[i] = byte(random.Uint32())
		}
		packets[seq] = timeline.Packet{Seq: seq, Entity: timeline.Some(random.IntN(3)), Payload: payload}
	}
	read := 0
	for p, err := range recordingOf(t, s, add(t, s, "a", timeline.Summary{}, writePackets(packets))).Packets(t.Context(), timeline.PacketFilter{}) {
		check(t, err)
		if !bytes.Equal(p.Payload, packets[read].Payload) {
			t.Fatalf("packet %d is %x, want %x", read, p.Payload, packets[read].Payload)
		}
		read++
	}
	if read != len(packets) {
		t.Errorf("read %d packets", read)
	}
}
