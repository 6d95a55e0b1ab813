package packets

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"hindsight/decoder/timeline"
)

func TestTimeNeverRunsBackwards(t *testing.T) {
	var data []byte
	for _, clock := range []float32{1, 2.5, 2, float32(math.NaN()), 3} {
		data = Append(data, 0x36, clock, nil)
	}
	var s Stream
	if err := s.Frame(data, false, timeline.DefaultLimits()); err != nil {
		t.Fatal(err)
	}
	for seq, want := range []timeline.Time{1000, 2500, 2500, 2500, 3000} {
		if own := s.EarlyClock(&s.Heads[seq]); s.Time(seq) != want || (own != nil) != (seq == 2) || own != nil && *own != 2 {
			t.Errorf("packet %d is at %d, with the clock %v", seq, s.Time(seq), own)
		}
	}
}

func TestDamagedStreamStopsAtALeapOfTheClock(t *testing.T) {
	var s Stream
	if err := s.Frame(Append(Append(nil, 1, 1, nil), 1, 1e30, nil), true, timeline.DefaultLimits()); err != nil || s.Len() != 1 || s.Stopped == "" {
		t.Errorf("error %v, %d packets, stopped %q", err, s.Len(), s.Stopped)
	}
}

// parsesAsRead holds the fast path to the traced one, and tells whether they took the payload.
func parsesAsRead(t *testing.T, payload []byte) bool {
	var r Reader
	r.Trace()
	r.Reset(payload)
	var fast Position
	plain, ok := r.Position(), fast.Parse(payload)
	if ok != r.OK() || ok && fast != plain {
		t.Fatalf("%x parses as %v (%t), but reads as %v (%t)", payload, fast, ok, plain, r.OK())
	}
	return ok
}

func TestParseMatchesReader(t *testing.T) {
	dice, taken := rand.NewChaCha8([32]byte{}), 0
	for i := range 20_000 {
		payload := make([]byte, 44+i%7)
		_, _ = dice.Read(payload)
		if parsesAsRead(t, payload) {
			taken++
		}
	}
	if taken < 100 {
		t.Errorf("only %d payloads were positions", taken)
	}
}

func FuzzFrame(f *testing.F) {
	f.Add(Append(Append(Append(nil, TypePosition, 1, make([]byte, 45)), TypeCreate, 2, make([]byte, 46)), TypeMethod, 0, make([]byte, 12)), false)
	f.Fuzz(func(t *testing.T, data []byte, damaged bool) {
		var s Stream
		if s.Frame(data, damaged, timeline.DefaultLimits()) != nil {
			return
		}
		offset := 0
		for seq := range s.Len() {
			var p Packet
			s.Load(seq, &p)
			if !bytes.HasPrefix(data[offset+frameSize:], p.Payload) || p.T < s.Time(max(0, seq-1)) {
				t.Fatalf("packet %d is misplaced", seq)
			}
			offset += frameSize + len(p.Payload)
			parsesAsRead(t, p.Payload)
			var r Reader
			r.Reset(p.Payload)
			r.Create()
		}
		if (offset == len(data)) != (s.Stopped == "") {
			t.Fatalf("%d of %d bytes framed, stopped %q", offset, len(data), s.Stopped)
		}
	})
}
