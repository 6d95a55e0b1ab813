package export

import (
	"strings"
	"testing"

	"hindsight/decoder/timeline"
)

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	var players []timeline.Player
	for _, name := range []string{"=1+1", "+x", "-x", "@x", "\t=x", " =x", `a,"b"`, "plain"} {
		players = append(players, timeline.Player{ID: -1, Name: name})
	}
	players[0].Result = timeline.Result{"health": -3}
	var file strings.Builder
	if err := Results(players).WriteCSV(&file); err != nil {
		t.Fatal(err)
	}
	want := "id,name,team,clan,faction,vehicle,class,tier,health,account,alias\n-1,'=1+1,0,,,,,,-3,,\n"
	for _, cell := range []string{"'+x", "'-x", "'@x", "'\t=x", "' =x", `"a,""b"""`, "plain"} {
		want += "-1," + cell + ",0,,,,,,,,\n"
	}
	if file.String() != want {
		t.Errorf("got\n%s\nwant\n%s", file.String(), want)
	}
}
