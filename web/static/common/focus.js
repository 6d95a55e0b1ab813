/**
 * Redraws a region without losing the keyboard focus: the focus returns to the
 * element that has the same `data-focus` as the one that held it.
 * @param {Element} region
 * @param {() => void} redraw
 */
export function keepingFocus(region, redraw) {
  const key = region.querySelector(":focus")?.getAttribute("data-focus");
  redraw();
  const successor = key && region.querySelector(`[data-focus="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
