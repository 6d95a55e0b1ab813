// Where a battle was decided.

import { h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { pluralise } from "../../../site/wording.js";
import { action, moment, teamName } from "../words.js";
import { showFight, sidesOf } from "./fights.js";

/** @import { Analysis, Fight } from "../../../common/types.js" */
/** @import { Battle } from "../battle.js" */

/**
 * Several fights can be in one square, so the time is part of the name.
 * @param {Battle} battle
 * @param {Fight} fight
 */
function fightLink(battle, fight) {
  const [start, end] = [fight.start, fight.end].map((t) => battle.session.clock.format(t));
  return action(() => showFight(battle, fight), `the fight in ${fight.squares[0]} (${start} to ${end})`);
}

/**
 * The fight in which the losers fell furthest behind in tanks. Kills are known even out of view, and health is not.
 * @param {Battle} battle
 * @param {Fight[]} fights
 */
function keyFight(battle, fights) {
  const weWon = battle.session.replay.winner_team === battle.recorderTeam;
  const [worst] = fights
    .map((fight) => {
      const [ours, theirs] = sidesOf(battle, fight).map(({ lost }) => lost.length);
      return { fight, lost: weWon ? theirs : ours, kills: weWon ? ours : theirs };
    })
    .filter(({ lost, kills }) => lost > kills)
    .sort((a, b) => b.lost - b.kills - (a.lost - a.kills));
  if (!worst) return null;
  const losers = teamName(battle, battle.sides[weWon ? 1 : 0].players[0].team);
  const figures = ` lost ${pluralise(worst.lost, "tank")} and destroyed ${worst.kills || "none"} in `;
  return h(
    "p",
    { class: "key-fight" },
    h("b", {}, "Key fight. "),
    losers,
    figures,
    fightLink(battle, worst.fight),
    ".",
  );
}

/**
 * The turning point in words, with the fight that cost most of the lead. Without one, the key fight.
 * @param {Battle} battle
 * @param {Analysis} analysis
 */
export function turnStatement(battle, { lead, fights }) {
  // Only the kills tell whether tanks respawn.
  if (battle.session.events.loading) return null;
  const turn = lead?.turn;
  const victims = battle.session.events.between("kill", -Infinity, Infinity).map(({ target }) => target);
  if (new Set(victims).size < victims.length) {
    return h("p", { class: "muted" }, "Tanks respawn here, so a lead in health gives no turning point.");
  }
  if (!turn) {
    const { winner_team } = battle.session.replay;
    if (winner_team) return keyFight(battle, fights) ?? h("p", { class: "muted" }, "No turning point was found.");
    const reason = winner_team === 0 ? "A draw has no" : "Without the outcome there is no";
    return h("p", { class: "muted" }, `${reason} turning point.`);
  }
  const fight = turn.fight == null ? undefined : fights[turn.fight];
  const isEnemy = turn.team !== battle.recorderTeam;
  return h(
    "p",
    { class: "turn" },
    h("b", {}, "Turning point. "),
    [
      teamName(battle, turn.team),
      ` led by ${isEnemy ? "up to " : ""}${formatNumber(turn.lead)} health at `,
      moment(battle, turn.t),
    ],
    [". They were never ahead again after ", moment(battle, turn.level), "."],
    fight && [" They lost most in ", fightLink(battle, fight), "."],
  );
}
