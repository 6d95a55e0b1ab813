import { apiUrl, request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { COLUMNS, ROWS, fractionsOf } from "../common/grid.js";
import { link } from "../site/address.js";
import { pluralise } from "../site/wording.js";

/** @import { Death, GameMap, Heatmap, Point } from "../common/types.js" */

/** @param {Death} death */
export function deathLink({ replay, t, entity }) {
  return link(`/replays/${replay}`, { t, entity });
}

/** The ground, with the heat, the bases and the deaths over it. */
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

  /** @param {Heatmap} heatmap */
  async function loadGround(heatmap) {
    const key = String([map.key, map.bounds]);
    if (key === groundKey) return;
    groundKey = key;
    ground.hidden = true;
    fill(credit, "Loading the ground…");
    try {
      const response = await request(apiUrl(`/maps/${encodeURIComponent(map.key)}/ground`, { replay: heatmap.replay }));
      const picture = await response.blob();
      if (key !== groundKey) return;
      URL.revokeObjectURL(ground.src);
      ground.src = URL.createObjectURL(picture);
      ground.hidden = false;
      const isRelief = response.headers.get("Hindsight-Ground") === "relief";
      const battles = pluralise(Number(response.headers.get("Hindsight-Battles")), "battle");
      fill(credit, isRelief && `The ground is drawn from the tracks of ${battles}.`);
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

  /** @param {Death | null} death */
  function point(death) {
    tip.hidden = !death;
    if (!death) return;
    fill(tip, h("div", {}, h("strong", {}, death.vehicle), " ", death.name));
    tip.classList.toggle("below", fractionsOf(map.bounds, death).down < 0.1);
    place(tip, death);
  }

  /**
   * @param {Heatmap} heatmap
   * @param {GameMap} newMap
   * @param {HTMLCanvasElement} canvas
   */
  function show(heatmap, newMap, canvas) {
    map = newMap;
    loadGround(heatmap);
    canvas.role = "img";
    canvas.ariaLabel = `Heatmap of ${map.name}`;
    fill(heat, canvas);
    point(null);
    const bases = (map.bases ?? []).map((base) => place(h("span", { class: "base" }, base.team || ""), base));
    // The list beside the map offers the same links to the keyboard.
    const deaths = heatmap.deaths.map((death) => {
      const hover = { onpointerenter: () => point(death), onpointerleave: () => point(null) };
      return place(
        h("a", { class: "death", href: deathLink(death), tabindex: -1, "aria-hidden": "true", ...hover }),
        death,
      );
    });
    marks.classList.toggle("crowded", deaths.length > 400);
    fill(marks, bases, deaths);
  }

  return { element, credit, show, point };
}
