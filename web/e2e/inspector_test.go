package e2e

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

type inspectedPacket struct {
	Seq, Entity, Size int
	T                 float64
	Payload           string
	Fields            []inspectedField
}

type inspectedField struct {
	Name           string
	Offset, Length int
	Fields         []inspectedField
}

func packetRow(seq int) string { return fmt.Sprintf(`.packet-row[data-seq="%d"]`, seq) }

func hexByte(offset int) string { return fmt.Sprintf(`.hex-digits [data-offset="%d"]`, offset) }

func (p *page) waitForPacket(seq int) {
	p.t.Helper()
	p.waitForCount(packetRow(seq)+`[aria-selected="true"]`, 1)
	p.waitForCount(fmt.Sprintf(`.packet-detail[data-seq="%d"]`, seq), 1)
}

// waitForSelection waits until just those bytes are selected.
func (p *page) waitForSelection(offset, length int) {
	p.t.Helper()
	p.waitFor(`$(".readings .muted").textContent.replaceAll(",", "").replace(/ bytes?/, "") === $1`, fmt.Sprint(length, " at ", offset))
	p.waitForCount(hexByte(offset)+".selected", 1)
}

func TestInspector(t *testing.T) {
	s := newSite(t)
	p := s.view(s.demo("wot"), "?panel=events")
	replay, from := p.route, int(p.replay.BattleStart)+20
	var positions struct{ Items []inspectedPacket }
	s.get(replay+fmt.Sprintf("/packets?type=0x0a&from=%d&limit=3&entity=%d", from, p.replay.Recorder), &positions)
	var position inspectedPacket
	s.get(fmt.Sprint(replay, "/packets/", positions.Items[1].Seq), &position)

	t.Log("an event opens its packet")
	kill := p.events("kill")[0]
	p.seek(kill.T)
	p.click(fmt.Sprintf(`[aria-label="Open packet %d"]`, kill.Packet))
	p.waitForPacket(kill.Packet)

	t.Log("the filters are the API's")
	var counts struct{ Total int }
	s.get(replay+fmt.Sprintf("/packet-counts?type=0x0a&from=%d&entity=%d", from, p.replay.Recorder), &counts)
	p.typeInto(`.packet-filters [name="type"]`, "0x0a")
	p.typeInto(`.packet-filters [name="entity"]`, fmt.Sprint(position.Entity))
	p.typeInto(`.packet-filters [name="from"]`, fmt.Sprint(from))
	p.waitFor(`$(".packet-browser [role=status]").textContent.replaceAll(",", "").startsWith($1 + " of")`, counts.Total)

	t.Log("a packet moves the playhead and marks its tank")
	p.wheel(p.find(".packet-table", "").at(0.5, 0.5), -1e7)
	p.click(packetRow(position.Seq))
	p.waitForPacket(position.Seq)
	p.waitForParameter("t", fmt.Sprint(position.T))
	p.waitForParameter("entity", fmt.Sprint(position.Entity))
	p.press(kb.ArrowDown)
	p.waitForPacket(positions.Items[2].Seq)
	p.press(kb.ArrowUp)
	p.waitForPacket(position.Seq)

	t.Log("fields and bytes highlight each other")
	first, second := position.Fields[0], position.Fields[1]
	p.clickText(".field-pane .tree-name", second.Name)
	p.waitForCount(".hex-digits .selected", second.Length)
	p.waitForCount(hexByte(second.Offset)+".selected", 1)
	p.click(hexByte(first.Offset + 1))
	p.waitForText(`.field-pane [aria-selected="true"]`, first.Name)

	t.Log("selected bytes read as numbers")
	payload, _ := hex.DecodeString(position.Payload)
	p.drag(p.find(hexByte(12), "").at(0.5, 0.5), p.find(hexByte(15), "").at(0.5, 0.5))
	bits := binary.LittleEndian.Uint32(payload[12:])
	p.waitForText(`.same-width[data-reading="u32"]`, fmt.Sprint(bits))
	float := strconv.FormatFloat(float64(math.Float32frombits(bits)), 'g', 7, 64)
	p.waitFor(`Number($("[data-reading=f32] dd").textContent) === Number($1)`, float)
	p.clickText(".readings button", "Little-endian")
	p.waitForText(`[data-reading="u32"]`, fmt.Sprint(binary.BigEndian.Uint32(payload[12:])))

	t.Log("a packet that the filter leaves out still opens, and the list stays small at its far end")
	s.get(replay+"/packet-counts", &counts)
	p.typeInto(`[name="seq"]`, fmt.Sprint(counts.Total-1, kb.Enter))
	p.waitForPacket(counts.Total - 1)
	if rows := eval[int](p.page, `$$(".packet-row").length`); rows > 40 {
		t.Errorf("the page holds %d rows", rows)
	}

	t.Log("the list follows the playhead")
	p.seek(position.T)
	p.waitFor(`$$(".packet-row[data-seq]").some((row) => Math.abs(row.dataset.seq - $1) < 40)`, position.Seq)

	t.Log("a count by type becomes the filter, and a bad filter is explained")
	p.click(".packet-counts")
	p.clickText(".packet-kinds button", "position")
	p.waitFor(`$$(".packet-row[data-seq]").length && $$(".packet-row[data-seq]").every((row) => row.textContent.includes("position"))`)
	p.allow("status of 400")
	p.typeInto(`.packet-filters [name="entity"]`, "no such tank")
	p.waitForText(".packet-message", `called "no such tank"`)
	p.typeInto(`.packet-filters [name="entity"]`, "")
	p.typeInto(`.packet-filters [name="type"]`, "0x08/x")
	p.waitForText(".packet-message", `type is "0x08/x"`)
}

func TestInspectorShowsAPatchAndTheEndOfASnapshot(t *testing.T) {
	s := newSite(t)
	replay := "/replays/" + s.demo("aoe2")
	var frame struct {
		Decoded struct {
			Instructions []struct {
				Offset int
				Text   string
			}
		}
	}
	s.get(replay+"/packets/5", &frame)
	instruction := frame.Decoded.Instructions[1]

	p := s.open(replay + "?panel=packets")
	p.click(packetRow(5))
	p.waitForPacket(5)
	until(t, "the field tree is scrolled to the instruction", func() bool {
		p.wheel(p.find(".field-pane", "").at(0.5, 0.5), 20)
		return eval[bool](p, `$$(".field-pane .tree-row").some((row) => row.textContent.includes($1))`, instruction.Text)
	})
	p.clickText(".field-pane .tree-row", instruction.Text)
	p.waitForCount(hexByte(instruction.Offset)+".selected", 1)

	var snapshot inspectedPacket
	s.get(replay+"/packets/0", &snapshot)
	p.click(packetRow(0))
	p.waitForPacket(0)
	p.click(hexByte(0))
	p.press(kb.End)
	p.waitForText(hexByte(snapshot.Size-1)+".selected", snapshot.Payload[len(snapshot.Payload)-2:])
}

// Twenty million bytes make more rows than a browser can lay out.
func TestVirtualListReachesEveryRowOfMillions(t *testing.T) {
	p := newSite(t).open("/")
	p.waitForCount(".welcome", 1)
	eval[any](p, `(async () => {
		const { h, fill } = await import("/static/common/dom.js");
		const { VirtualList } = await import("/static/common/virtual-list.js");
		await new Promise((onload) => document.head.append(h("link", { rel: "stylesheet", href: "/static/common/lists.css", onload })));
		window.list = new VirtualList({ role: "group", label: "", rowHeight: 20, row: (i) => h("p", {}, i) });
		fill($(".site-body"), list.element);
		list.refresh(2500000);
	})()`)
	p.wheel(p.find(".virtual-list", "").at(0.5, 0.5), 60)
	p.waitFor(`$(".virtual-list p").textContent === "3"`)
	eval[any](p, `list.element.scrollTop = 1e9`)
	p.waitFor(`$(".virtual-list p:last-child").textContent === "2499999"`)
	eval[any](p, `list.centre(1234567, 0)`)
	p.waitFor(`$(".virtual-list p").textContent === "1234567"`)

	t.Log("a list that shrinks under its scroll bar goes where it is told, and stays there")
	for _, row := range []int{0, 300} {
		eval[any](p, `(list.refresh(2500000), list.centre(1234567), list.refresh(1000), list.centre($1, 0))`, row)
		eval[any](p, `(await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame), 0)`)
		if got := eval[[]int](p, `[list.range[0], list.element.scrollTop / 20]`); got[0] != row || got[1] != row {
			t.Errorf("the rows and the scroll bar are at %v, want %d", got, row)
		}
	}
}

func TestInspectorLightsTheOwnBytesOfAPart(t *testing.T) {
	s := newSite(t)
	for game, name := range map[string]string{"wot": "killer", "aoe2": "killer_id"} {
		p := s.view(s.demo(game), "")
		seq := p.events("kill")[0].Packet
		var packet inspectedPacket
		s.get(fmt.Sprint(p.route, "/packets/", seq), &packet)
		fields := packet.Fields
		for _, field := range packet.Fields {
			fields = append(fields, field.Fields...)
		}
		i := slices.IndexFunc(fields, func(f inspectedField) bool { return f.Name == name })
		if i < 0 {
			t.Fatalf("%s: no field is called %s in %v", game, name, packet.Fields)
		}
		part := fields[i]

		p.resize(1920, 1600)
		eval[any](p.page, viewerSession+`.openPacket($1)`, seq)
		p.waitForPacket(seq)
		top := p.find(hexByte(0), "").at(0.5, 0.5)
		until(t, "the part has scrolled into view", func() bool {
			shown := eval[bool](p.page, `(await new Promise(requestAnimationFrame), $($1) !== null)`, hexByte(part.Offset+part.Length-1))
			if !shown {
				p.wheel(top, 400)
			}
			return shown
		})
		p.click(hexByte(part.Offset + part.Length - 1))
		p.waitFor(`$(".field-pane [aria-selected=true] .tree-name").textContent === $1`, name)
		p.waitForCount(".hex-digits :is(.selected, .in-field)", part.Length)
		p.click(`.field-pane [aria-selected="true"]`)
		p.waitForSelection(part.Offset, part.Length)
	}
}

func TestInspectorKeepsASelectionFromPacketToPacket(t *testing.T) {
	s := newSite(t)
	p := s.view(s.demo("wot"), "?panel=packets&t=0&packets.type=position")
	var list struct{ Items []inspectedPacket }
	s.get(p.route+"/packets?type=position&limit=3", &list)
	step := func(to int) {
		p.click(packetRow(list.Items[to].Seq))
		p.waitForPacket(list.Items[to].Seq)
	}
	step(0)
	p.drag(p.find(hexByte(13), "").at(0.5, 0.5), p.find(hexByte(14), "").at(0.5, 0.5))
	step(1)
	p.waitForSelection(13, 2)
	payload, _ := hex.DecodeString(list.Items[1].Payload)
	p.waitForText(`.same-width[data-reading="u16"]`, fmt.Sprint(binary.LittleEndian.Uint16(payload[13:])))

	t.Log("a chosen field takes the place of the bytes")
	var packet inspectedPacket
	s.get(fmt.Sprint(p.route, "/packets/", list.Items[2].Seq), &packet)
	field := packet.Fields[0]
	p.clickText(".field-pane .tree-name", field.Name)
	step(2)
	p.waitForSelection(field.Offset, field.Length)
}

func TestInspectorOpensANewPacketAtItsStart(t *testing.T) {
	s := newSite(t)
	p := s.view(s.demo("aoe2"), "?panel=packets&packet=0")
	var list struct{ Items []inspectedPacket }
	s.get(p.route+"/packets?offset=1&limit=1000", &list)
	next := slices.MaxFunc(list.Items, func(a, b inspectedPacket) int { return a.Size - b.Size })
	p.waitForPacket(0)
	for _, pane := range []string{".hex-view", ".field-pane .virtual-list"} {
		p.wheel(p.find(pane, "").at(0.5, 0.5), 1e7)
		p.waitFor(`$($1).scrollTop > 10000`, pane)
	}
	p.typeInto(`[name="seq"]`, fmt.Sprint(next.Seq, kb.Enter))
	p.waitForPacket(next.Seq)
	p.settle()
	p.waitFor(`$$(".packet-panes .virtual-list").every((list) => list.scrollTop === 0 && list.scrollHeight > list.clientHeight)`)
	p.waitForCount(hexByte(0), 1)
}
