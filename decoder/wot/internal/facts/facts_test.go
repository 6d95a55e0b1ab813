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

func TestRenamedVehiclesHaveTodaysKey(t *testing.T) {
	for former, want := range map[string]string{
		"ussr:Object_140": "ussr:R97_Object_140", "ussr:IS-3": "ussr:R19_IS-3", "germany:E-100": "germany:G56_E-100",
		"usa:M48A1": "usa:A120_M48A5", "usa:A84_M48A1": "usa:A120_M48A5", "usa:M41_Bulldog": "usa:A97_M41_Bulldog",
	} {
		if got := Vehicle(former, 0); got.Key != want || got.FormerKey != former || Vehicle(want, 0).FormerKey != "" {
			t.Errorf("%s is %+v, want %s", former, got, want)
		}
	}
	// These only share a number with a later tank.
	for _, tag := range []string{"france:Lorraine40t", "france:Bat_Chatillon25t_fallout", "germany:G06_PzII_bot"} {
		if got := Vehicle(tag, 0); got.Key != tag {
			t.Errorf("%s is %+v", tag, got)
		}
	}
}
