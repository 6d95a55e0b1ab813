package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hindsight/server"
)

func total(heatmap object) (sum float64) {
	for _, cell := range heatmap["cells"].([]any) {
		sum += cell.(float64)
	}
	return sum
}

func TestHeatmaps(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, replay := c.upload(wotDemo())
	heatmap := "/maps/" + replay["map"].(object)["key"].(string) + "/heatmap?"

	for _, layer := range []string{"presence", "deaths", "damage"} {
		sum := func(query string) float64 { return total(c.get(heatmap + "layer=" + layer + "&" + query)) }
		whole := sum("")
		for _, parts := range []float64{
			sum("side=1") + sum("side=2"), sum("who=allies") + sum("who=enemies"), sum("phase=opening") + sum("phase=middle") + sum("phase=late"),
			sum("who=clan&clan=DEMO") + sum("who=clan&clan=[foes]"), sum("who=allies") + sum("who=clan&clan_team=FOES"),
			sum("class=heavyTank") + sum("class=mediumTank") + sum("class=lightTank") + sum("class=AT-SPG") + sum("class=SPG"),
		} {
			if whole == 0 || math.Abs(parts-whole) > 0.01 {
				t.Errorf("%s: parts of %v add up to %v", layer, whole, parts)
			}
		}
	}

	t.Log("its filters list what it counts")
	for _, query := range []string{"side=1&who=all", "side=1&who=allies", "side=2&who=allies", "side=1&who=enemies", "side=2&who=enemies"} {
		counted := c.get(heatmap + query)
		spawn := strings.ReplaceAll(strings.Trim(fmt.Sprint(counted["spawn"]), "[]"), " ", ",")
		if listed := c.get("/replays?spawn=" + spawn)["total"]; spawn == "" || listed != counted["battles"] {
			t.Errorf("%s counts %v battles, and spawn=%s lists %v", query, counted["battles"], spawn, listed)
		}
	}
	for phase, want := range map[string]string{"": "<nil> <nil>", "opening": "0 119.999", "middle": "120 359.999", "late": "360 <nil>"} {
		if counted := c.get(heatmap + "phase=" + phase); fmt.Sprintf("%v %v", counted["clock_from"], counted["clock_to"]) != want {
			t.Errorf("the phase %q is from %v to %v", phase, counted["clock_from"], counted["clock_to"])
		}
	}

	deaths := c.get(heatmap + "layer=deaths")
	first, kill := objects(deaths["deaths"])[0], c.items(path + "/events?kind=kill")[0]
	bounds, size := replay["map"].(object)["bounds"].([]any), deaths["size"].(float64)
	side := bounds[2].(float64) - bounds[0].(float64)
	column, row := (first["x"].(float64)-bounds[0].(float64))/side*size, (bounds[3].(float64)-first["y"].(float64))/side*size
	if first["t"] != kill["t"] || first["entity"] != kill["target"] || deaths["cells"].([]any)[int(row)*int(size)+int(column)] == 0.0 {
		t.Errorf("the first death is %v, and the first kill %v", first, kill)
	}
	own := c.get(fmt.Sprint(heatmap, "layer=deaths&who=subject&player=", first["name"]))
	if total(own) != 1 || own["battles"] != 1.0 || own["simulated"] != true || c.get(heatmap + "tag=none")["battles"] != 0.0 {
		t.Errorf("one player died %v times in %v battles", total(own), own["battles"])
	}

	c.upload(shortBattle(0))
	if again := c.get(heatmap + "layer=deaths"); total(again) != total(deaths) || again["battles"] != 1.0 {
		t.Errorf("with a cut-off copy there are %v deaths in %v battles, want %v in one", total(again), again["battles"], total(deaths))
	}
}

func TestTheGroundPrefersUploadThenFolderThenRelief(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	c := start(t, server.Config{MapDir: folder, GameDir: t.TempDir()})
	_, replay := c.upload(shortBattle(0))
	key := replay["map"].(object)["key"].(string)
	expect := func(source string) {
		t.Helper()
		ground := c.call(200, "GET", "/maps/"+key+"/ground", "")
		if _, _, err := image.DecodeConfig(bytes.NewReader(ground.body)); err != nil || ground.header.Get("Hindsight-Ground") != source {
			t.Errorf("got %q (%v), want %q", ground.header.Get("Hindsight-Ground"), err, source)
		}
	}
	expect("relief")
	must(0, os.WriteFile(filepath.Join(folder, key+".png"), []byte(smallPicture()), 0o600))
	expect("folder")
	c.call(415, "PUT", "/maps/"+key+"/picture", "<svg></svg>")
	c.call(204, "PUT", "/maps/"+key+"/picture", smallPicture())
	expect("picture")
	c.call(204, "DELETE", "/maps/"+key+"/picture", "")
	expect("folder")
}

func TestAPictureIsPlacedByItsOwnBounds(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	path, replay := c.upload(shortBattle(0)) // its map is from -500 to 500
	onMap := "/maps/" + replay["map"].(object)["key"].(string)
	// The picture is white in its north-east quarter.
	quarters := image.NewGray(image.Rect(0, 0, 200, 200))
	draw.Draw(quarters, image.Rect(100, 0, 200, 100), image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	must(0, png.Encode(&file, quarters))

	for bounds, white := range map[string][4]float64{"": {0, 0, 500, 500}, "-400,-400,400,400": {0, 0, 400, 400}, "-700,-300,900,700": {100, 200, 500, 500}} {
		c.call(204, "PUT", onMap+"/minimap?bounds="+bounds, file.String())
		answer := c.call(200, "GET", path+"/ground", "")
		ground, _, err := image.Decode(bytes.NewReader(answer.body))
		if must(0, err); answer.header.Get("Hindsight-Ground") != "install" {
			t.Fatalf("the ground is %s", answer.header.Get("Hindsight-Ground"))
		}
		for x := -490.0; x < 500; x += 20 {
			for y := -490.0; y < 500; y += 20 {
				side := float64(ground.Bounds().Dx())
				red, _, _, _ := ground.At(int((x+500)/1000*side), int((500-y)/1000*side)).RGBA()
				if want := x > white[0] && y > white[1] && x < white[2] && y < white[3]; want != (red > 0x8000) {
					t.Fatalf("with bounds %q, white at %v,%v is %v", bounds, x, y, !want)
				}
			}
		}
	}
	for _, bounds := range []string{"1,2,3", "0,0,0,5", "0,0,1e9,5", "a,b,c,d"} {
		c.call(400, "PUT", onMap+"/picture?bounds="+bounds, file.String())
	}
	c.call(204, "PUT", onMap+"/picture", smallPicture())
	if ground := c.call(200, "GET", path+"/ground", ""); string(ground.body) != smallPicture() {
		t.Error("a user's picture does not come before a minimap")
	}
	c.call(200, "GET", path+"/ground?zoom=2&column=3", "")
	c.call(400, "GET", path+"/ground?zoom=2&column=4", "")
}
