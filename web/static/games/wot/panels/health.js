import { h } from "../../../common/dom.js";
import { lineChart } from "../../../viewer/widgets/chart.js";

/** @import { PanelSpec } from "../../../viewer/contracts.js" */
/** @import { Battle, Side } from "../battle.js" */

/** @typedef {(battle: Battle, side: Side) => [t: number, value: number][]} Measure */

const CAVEAT =
  "A replay holds what one player's game was told. Health lost out of sight shows when the tank is next seen " +
  "or destroyed, and a tank whose health was never told is left out.";

/** @type {Measure} */
function health(battle, side) {
  const times = side.health.flatMap(({ points }) => points.map(([t]) => t)).sort((a, b) => a - b);
  return times.map((t) => [t, battle.health(side, t) ?? 0]);
}

/** @type {Measure} */
function survivors({ session }, { players }) {
  const alive = new Set(players.map(({ id }) => id));
  const deaths = session.events.all("kill").filter(({ target }) => alive.delete(target ?? NaN));
  /** @type {ReturnType<Measure>} */
  const points = deaths.map(({ t }, i) => [t, players.length - i - 1]);
  return [[session.start, players.length], ...points];
}

/**
 * Both teams over time.
 * @param {Battle} battle
 * @returns {PanelSpec}
 */
export function healthPanel(battle) {
  /**
   * @param {string} title
   * @param {Measure} measure
   */
  function chart(title, measure) {
    return lineChart(battle.session, title, () =>
      battle.sides.map((side) => ({
        label: side.title,
        colour: battle.palette[side.relation],
        points: measure(battle, side),
      })),
    );
  }

  function create() {
    const charts = [chart("Team health, as seen", health), chart("Tanks left", survivors)];
    const elements = charts.map(({ element }) => element);
    return {
      element: h("div", { class: "panel" }, elements, h("p", { class: "footnote" }, CAVEAT)),
      refresh: () => charts.forEach(({ refresh }) => refresh()),
      update: () => charts.forEach(({ update }) => update()),
    };
  }
  return { id: "health", title: "Health", icon: "chart", create };
}
