import { h } from "../../../common/dom.js";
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
    const gauge = h("div", { class: "gauge" }, bar);
    return {
      side,
      opponents: sides[1 - i].players,
      health,
      bar,
      gauge,
      score,
      element: h("div", { role: "group", "aria-label": side.title }, health, gauge, score),
    };
  });

  function update() {
    const { entities } = session.world;
    for (const { side, opponents, health, bar, gauge, score } of halves) {
      const { text, meaning, share, isCertain } = battle.health(side);
      setText(health, text);
      health.title = gauge.title = `${side.title}: ${meaning}`;
      bar.style.scale = `${share} 1`;
      gauge.classList.toggle("uncertain", !isCertain);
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
