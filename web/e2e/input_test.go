package e2e

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// point is a place in the window, in CSS pixels.
type point struct{ X, Y float64 }

type box struct{ X, Y, Width, Height float64 }

// at returns the point that lies those fractions of the way across and down.
func (b box) at(across, down float64) point {
	return point{b.X + b.Width*across, b.Y + b.Height*down}
}

// find waits for a visible, enabled element that matches selector and holds text, and scrolls it into view.
func (p *page) find(selector, text string) box {
	p.t.Helper()
	const locate = `((element) => {
		element?.scrollIntoView({ block: "nearest" });
		const box = element?.getBoundingClientRect();
		return box ? { X: box.x, Y: box.y, Width: box.width, Height: box.height } : null;
	})($$($1).find((e) => e.checkVisibility() && !e.disabled && e.textContent.includes($2)))`
	action := chromedp.Evaluate[*box](script(locate, []any{selector, text}), chromedp.EvalAwaitPromise)
	var found, before *box
	// A click on something that is still moving would miss.
	until(p.t, fmt.Sprintf("%s shows %q", selector, text), func() bool {
		before = found
		found, _ = attempt(p, action)
		return found != nil && before != nil && *found == *before
	})
	return *found
}

func (p *page) mouse(event input.DispatchMouseEventParams, at point) {
	p.t.Helper()
	run(p, chromedp.MouseEvent(event.Type, at.X, at.Y, func(params *input.DispatchMouseEventParams) {
		event.X, event.Y = at.X, at.Y
		*params = event
	}))
}

func (p *page) hover(at point) {
	p.t.Helper()
	p.mouse(input.DispatchMouseEventParams{Type: chromedp.MouseMoved}, at)
}

// drag presses the left button at the first point, moves through the others, and lets go at the last.
func (p *page) drag(path ...point) {
	p.t.Helper()
	p.beginDrag(path...)()
}

// beginDrag is drag that keeps the button down until release is called.
func (p *page) beginDrag(path ...point) (release func()) {
	p.t.Helper()
	const left = input.MouseButtonLeft
	p.hover(path[0])
	p.mouse(input.DispatchMouseEventParams{Type: chromedp.MousePressed, Button: left, Buttons: 1, ClickCount: 1}, path[0])
	for _, at := range path[1:] {
		p.mouse(input.DispatchMouseEventParams{Type: chromedp.MouseMoved, Button: left, Buttons: 1}, at)
	}
	return func() {
		p.mouse(input.DispatchMouseEventParams{Type: chromedp.MouseReleased, Button: left, ClickCount: 1}, path[len(path)-1])
	}
}

func (p *page) clickAt(at point) {
	p.t.Helper()
	p.drag(at)
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.clickText(selector, "")
}

// clickText clicks the first element that matches selector and holds text.
func (p *page) clickText(selector, text string) {
	p.t.Helper()
	p.clickAt(p.find(selector, text).at(0.5, 0.5))
}

// wheel turns the mouse wheel. A positive amount scrolls down.
func (p *page) wheel(at point, pixels float64) {
	p.t.Helper()
	// Chromium requires a DeltaX, and the library leaves out a zero.
	p.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, DeltaX: 1e-9, DeltaY: pixels}, at)
}

// press sends keys, which are text or constants of package kb, to whatever has the focus.
func (p *page) press(keys string, modifiers ...kb.Modifier) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// shortcut presses a key as a keyboard does: unlike with press, a handler can keep its letter from being typed.
func (p *page) shortcut(key string) {
	p.t.Helper()
	for _, event := range []input.DispatchKeyEventParams{{Type: "keyDown", Key: key, Text: key}, {Type: "keyUp", Key: key}} {
		if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event); err != nil {
			p.t.Fatal(err)
		}
	}
}

// typeInto replaces the text of a field.
func (p *page) typeInto(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.press("a", kb.ModifierCtrl)
	p.press(kb.Backspace + text)
}

// choose picks an option of a select, whose popup the mouse cannot click in a headless browser.
func (p *page) choose(selector, value string) {
	p.t.Helper()
	p.waitFor(`[...$($1).options].some((option) => option.value === $2)`, selector, value)
	eval[bool](p, `($($1).value = $2, ["input", "change"].every((type) => $($1).dispatchEvent(new Event(type, { bubbles: true }))))`, selector, value)
}

// pickFiles gives files to a file input.
func (p *page) pickFiles(selector string, files ...string) {
	p.t.Helper()
	run(p, chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

// dropFiles drags files and folders in from outside the window.
func (p *page) dropFiles(at point, files ...string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		event := input.DispatchDragEventParams{Type: step, X: at.X, Y: at.Y, Data: data}
		if _, err := chromedp.Call(p.ctx, input.DispatchDragEvent, event); err != nil {
			p.t.Fatal(err)
		}
	}
}
