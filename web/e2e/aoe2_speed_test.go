package e2e

import (
	"os/exec"
	"testing"
)

// Replaces the stream with 10,000 units that all move, and all report ten times a second.
const moveTenThousandUnits = `((session) => {
	const { world, playback } = session;
	const models = [...world.entities.values()].filter((body) => body.built === undefined && body.owner > 0);
	const at = (id, t) => ({ id, x: 10 + (id % 100) * 2.2 + Math.sin(t), y: 10 + Math.floor(id / 100) * 2.2 + Math.cos(t), moved_at: t });
	const everyone = (describe) => Array.from({ length: 10000 }, (_, id) => describe(id));
	world.reset(world.t, everyone((id) => ({ ...models[id % models.length], ...at(id, world.t) })));
	playback.play = () => session.redraw();
	playback.advance = () => {
		const t = world.bufferedUntil + 0.1;
		if (world.bufferedUntil < world.t + 0.3) world.receive({ t, set: everyone((id) => at(id, t)), gone: [] });
		world.advance(world.t + 1 / 60);
		session.redraw();
	};
})(` + viewerSession + `)`

// BenchmarkViewerAgeOfEmpires plays a simulated game of eight, whose units, buildings and scenery pass 10,000.
func BenchmarkViewerAgeOfEmpires(b *testing.B) {
	s := newSite(b)
	recording, err := exec.Command("go", "run", "hindsight/decoder/aoe2/internal/cmd/simulate", "-scale", "0.03").Output()
	if err != nil {
		b.Fatal(err)
	}
	id := s.upload("eight players", recording)
	var scenery struct{ Items []struct{} }
	s.get("/replays/"+id+"/scenery", &scenery)

	for _, scene := range []struct{ name, script string }{
		{"whole map", viewerMap + `.fit()`},
		{"zoomed in", viewerMap + `.zoomBy(4, { x: 300, y: 450 })`},
		{"10000 moving", moveTenThousandUnits},
	} {
		b.Run(scene.name, func(b *testing.B) {
			s.t = b
			v := s.view(id, "?t=40&loop=40,75")
			v.resize(1920, 1080)
			eval[any](v.page, scene.script)
			v.reportScriptTime(b)
			b.ReportMetric(eval[float64](v.page, viewerSession+`.world.entities.size`), "entities")
			b.ReportMetric(float64(len(scenery.Items)), "scenery")
		})
	}
}
