import { matrixPanel } from "../../../viewer/panels/matrix.js";

/** @import { Battle } from "../battle.js" */

/** @param {Battle} battle */
export function hitsPanel(battle) {
  const { sides } = battle;
  return matrixPanel({
    sides: sides.map((side, i) => ({
      title: `By ${side.title.toLowerCase()}`,
      attackers: side.players,
      victims: sides[1 - i].players,
    })),
    label: ({ id }) => battle.vehicle(id),
    colour: ({ id }) => battle.colour(id),
    players: ({ actor, target }) => [actor, target],
    caveat: "Only what the recorder saw; Results has the official totals. A box marks a kill.",
  });
}
