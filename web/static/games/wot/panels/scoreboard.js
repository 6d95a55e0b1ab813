import { h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { setText } from "../../../viewer/widgets/controls.js";

/** @import { Panel } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */

/**
 * The score between both sides' health, as over the battle in the game.
 * @param {Battle} battle
 * @returns {Panel}
 */
export function createScoreboard(battle) {
  const { session, sides } = battle;
  const halves = sides.map((side, i) => {
    const [health, bar] = [h("span"), h("i")];
    const score = h("b", { title: `${sides[1 - i].title} destroyed` });
    const gauge = h("div", { class: "gauge", title: `${side.title}: health as far as seen` }, bar);
    return {
      side,
      opponents: sides[1 - i].players,
      health,
      bar,
      score,
      element: h("div", { role: "group", "aria-label": side.title }, health, gauge, score),
    };
  });

  function update() {
    const { t, entities } = session.world;
    for (const { side, opponents, health, bar, score } of halves) {
      const now = battle.health(side, t);
      setText(health, formatNumber(now));
      bar.style.scale = `${Math.min(1, (now ?? 0) / (battle.health(side, session.start) || 1))} 1`;
      setText(score, String(opponents.filter(({ id }) => entities.get(id)?.alive === false).length));
    }
  }

  return {
    element: h("section", { class: "scoreboard", "aria-label": "Score" }, halves[0].element, ":", halves[1].element),
    refresh: () =>
      halves.forEach(({ side, element }) => element.style.setProperty("--tone", battle.palette[side.relation])),
    update,
  };
}
