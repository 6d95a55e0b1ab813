import { h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { moment, teamName, withCommas } from "../words.js";

/**
 * The last points of a mode that has them, and the bases that each side took.
 * @param {import("../battle.js").Battle} battle
 */
export function pointsStatement(battle) {
  const all = (/** @type {string} */ kind) => battle.session.events.between(kind, -Infinity, Infinity);
  const sides = [battle.recorderTeam, 3 - battle.recorderTeam].flatMap((team) => {
    const points = all("points").findLast((event) => event.team === team);
    const bases = all("base_owner")
      .filter((event) => event.team === team)
      .map(({ text, t }) => h("span", {}, `${text} at `, moment(battle, t)));
    if (!points) return [];
    const took = bases.length > 0 ? [", and took ", ...withCommas(bases)] : [];
    return [teamName(battle, team), ` had ${formatNumber(points.amount)}`, ...took, ". "];
  });
  return sides.length > 0 && h("p", { class: "points" }, h("b", {}, "Points, as last seen. "), sides);
}
