import { h } from "../../../common/dom.js";
import { lineChart } from "../../../viewer/widgets/chart.js";

/** @import { PanelSpec } from "../../../viewer/contracts.js" */
/** @import { Line } from "../../../viewer/widgets/chart.js" */
/** @import { Battle, Side } from "../battle.js" */

const CAVEAT =
  "A replay holds what one player's game was told. Health lost out of sight shows when the tank is next seen " +
  "or destroyed. A dashed line is an estimate, while the health of some tanks is unknown.";

/**
 * Both teams over time.
 * @param {Battle} battle
 * @returns {PanelSpec}
 */
export function healthPanel(battle) {
  /**
   * @param {string} title
   * @param {(side: Side) => Omit<Line, "label" | "colour">} measure
   */
  function chart(title, measure) {
    return lineChart(battle.session, title, () =>
      battle.sides.map((side) => ({ label: side.title, colour: battle.palette[side.relation], ...measure(side) })),
    );
  }

  /** @param {Side} side */
  const health = (side) => ({
    points: battle.series(side, "health"),
    estimated: battle.series(side, "unknown_health"),
    legend: () => battle.health(side).text,
  });
  /** @param {Side} side */
  const survivors = (side) => ({ points: battle.series(side, "alive") });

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
