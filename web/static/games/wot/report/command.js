// What a commander asks: did the guns work together, and who was missing?

import { h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { pluralise } from "../../../site/wording.js";
import { action, tankName, teamName } from "../words.js";
import { section } from "./section.js";

/** @import { Analysis } from "../../../common/types.js" */
/** @import { Battle } from "../battle.js" */

/** @param {number} seconds */
const duration = (seconds) => (seconds < 1 ? "at once" : `in ${formatNumber(seconds)}\u00a0s`);

/**
 * @param {Battle} battle
 * @param {Analysis} analysis
 */
export function focusSection(battle, { focus, kills }) {
  if (focus.length === 0) return null;
  const ownFirst = focus.toSorted((a, b) => +(b.team === battle.recorderTeam) - +(a.team === battle.recorderTeam));
  const teams = ownFirst.map(({ team, guns, seconds, kills: count }) => {
    const rows = kills
      .filter(({ target }) => battle.player(target)?.team !== team)
      .map((kill) =>
        h(
          "p",
          {},
          action(() => battle.recaps.open(kill.target, kill.t), battle.session.clock.format(kill.t)),
          " ",
          tankName(battle, kill.target),
          `: ${pluralise(kill.guns, "gun")}, ${formatNumber(kill.damage)} damage ${duration(kill.t - kill.start)}`,
        ),
      );
    const text = `: ${formatNumber(guns, 1)} guns on a target, a kill ${duration(seconds)} (${pluralise(count, "kill")})`;
    return h("details", { "data-team": team }, h("summary", {}, teamName(battle, team), text), rows);
  });
  const rule =
    "How many tanks hit the same target within 10 s, and how long a kill usually took. Kills out of sight are left out.";
  return section("Focus fire", "seen", teams, h("p", { class: "muted" }, rule));
}

/**
 * @param {Battle} battle
 * @param {Analysis} analysis
 */
export function distantSection(battle, { distant }) {
  if (distant.length === 0) return null;
  const { session } = battle;
  const rows = distant.map(({ tank, metres, t }) => {
    const damage = battle.player(tank)?.result?.damage;
    function show() {
      session.select(tank);
      session.seek(t);
    }
    const official = damage != null && h("span", { class: "muted" }, ` Official damage: ${formatNumber(damage)}.`);
    return h(
      "p",
      {},
      tankName(battle, tank),
      ` came no closer than ${formatNumber(metres)}\u00a0m, at `,
      action(show, session.clock.format(t)),
      ".",
      official,
    );
  });
  return section("Far from every fight", "seen", rows);
}
