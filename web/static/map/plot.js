import { apiUrl, request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { COLUMNS, ROWS, fractionsOf } from "../common/grid.js";
import { icon } from "../common/icons.js";
import { pluralise } from "../site/wording.js";

/** @import { GameMap, Point } from "../common/types.js" */

/**
 * A tank at a place, as a link to that moment.
 * @typedef {Point & { href: string, name: string, vehicle?: string, class?: string, picture?: Node }} Mark
 */

/** The ground, with a canvas, the bases and marks over it. */
export function mapPlot() {
  const ground = h("img", { alt: "", hidden: true });
  const credit = h("p", { class: "muted" });
  const heat = h("div", { class: "heat" });
  const marks = h("div", { class: "marks" });
  const tip = h("div", { class: "tip", hidden: true });
  const element = h(
    "div",
    { class: "plot" },
    h(
      "div",
      { class: "columns", "aria-hidden": "true" },
      COLUMNS.map((name) => h("span", {}, name)),
    ),
    h(
      "div",
      { class: "rows", "aria-hidden": "true" },
      ROWS.map((name) => h("span", {}, name)),
    ),
    h("div", { class: "field" }, ground, heat, marks, tip),
  );
  let groundKey = "";
  /** @type {GameMap} */
  let map;

  /** @param {string} replay */
  async function loadGround(replay) {
    const key = String([map.key, map.bounds]);
    if (key === groundKey) return;
    groundKey = key;
    ground.hidden = true;
    fill(credit, "Loading the ground…");
    try {
      const response = await request(apiUrl(`/maps/${encodeURIComponent(map.key)}/ground`, { replay }));
      const picture = await response.blob();
      if (key !== groundKey) return;
      URL.revokeObjectURL(ground.src);
      ground.src = URL.createObjectURL(picture);
      ground.hidden = false;
      const isRelief = response.headers.get("Hindsight-Ground") === "relief";
      const battles = pluralise(Number(response.headers.get("Hindsight-Battles")), "battle");
      fill(credit, isRelief && `The ground is drawn from ${battles}.`);
    } catch (error) {
      groundKey = "";
      fill(credit, `The ground is missing. ${/** @type {Error} */ (error).message}`);
    }
  }

  /**
   * @param {HTMLElement} mark
   * @param {Point} point
   */
  function place(mark, point) {
    const { across, down } = fractionsOf(map.bounds, point);
    mark.style.setProperty("--across", String(across));
    mark.style.setProperty("--down", String(down));
    return mark;
  }

  /** @param {Mark | null} mark */
  function point(mark) {
    tip.hidden = !mark;
    if (!mark) return;
    fill(tip, h("div", {}, h("strong", {}, mark.vehicle), " ", mark.name));
    tip.classList.toggle("below", fractionsOf(map.bounds, mark).down < 0.1);
    place(tip, mark);
  }

  /**
   * @param {GameMap} newMap
   * @param {string} replay the one that the map is taken from
   * @param {HTMLCanvasElement} canvas
   * @param {Mark[]} newMarks
   */
  function show(newMap, replay, canvas, newMarks) {
    map = newMap;
    loadGround(replay);
    canvas.role = "img";
    fill(heat, canvas);
    point(null);
    const bases = (map.bases ?? []).map((base) =>
      place(h("span", { class: "base", role: "img", "aria-label": "Base" }, icon("flag"), base.team || ""), base),
    );
    // The list beside the map offers the same links to the keyboard.
    const links = newMarks.map((mark) => {
      const hover = { onpointerenter: () => point(mark), onpointerleave: () => point(null) };
      const attributes = { class: mark.class, href: mark.href, tabindex: -1, "aria-hidden": "true", ...hover };
      return place(h("a", attributes, mark.picture), mark);
    });
    marks.classList.toggle("crowded", links.length > 400);
    fill(marks, bases, links);
  }

  return { element, credit, show, point };
}
