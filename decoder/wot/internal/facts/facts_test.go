package facts

import (
	"testing"

	"hindsight/decoder/timeline"
)

func TestMapFollowsTheClientsVersion(t *testing.T) {
	for version, want := range map[string]timeline.Point{
		"": {X: -37.3, Y: 394}, "0.8.6": {X: -37.3, Y: 394}, "1.7.0.2": {X: -37.3, Y: 394}, "1.7.1": {X: -133, Y: 427}, "9.9": {X: -133, Y: 427},
	} {
		m := Map("prohorovka", "domination", version)
		if m.Key != "05_prohorovka" || m.Spawns[0].Point != want || len(m.Bases) != 1 || m.Bases[0].Team != 0 {
			t.Errorf("%q: got %+v", version, m)
		}
	}
}

func TestVehicleByNumberHasTodaysTag(t *testing.T) {
	if got := Vehicle("", 1); got.Key != "ussr:R04_T-34" || got.Tier != 5 {
		t.Errorf("got %+v", got)
	}
	if got := Vehicle("", 0); got != nil {
		t.Errorf("got %+v of nothing", got)
	}
}
