// Where the counts of a map's page lead.

import { FILTERS, link, parameter, parameters } from "../site/address.js";
import { chosenWho } from "./options.js";

/** @import { Heatmap } from "../common/types.js" */

/**
 * The filters that pick the heatmap's battles.
 * @param {Heatmap} heatmap
 */
const scopeOf = ({ map, simulated, realm, version }) => ({
  ...parameters(FILTERS),
  ...(realm && { realm }),
  ...(version && { version }),
  game: null,
  map: map?.key,
  simulated: simulated ? "" : "false",
});

/**
 * The library, with just the battles that the heatmap counts.
 * @param {Heatmap} heatmap
 */
export function battlesLink(heatmap) {
  const [side, who] = [parameter("side"), chosenWho()];
  const counted = { ...scopeOf(heatmap), group: "battle" };
  if (who === "clan" && !parameter("clan_team")) return link("/", { ...counted, ...(side && { clan_spawn: side }) });
  return link("/", { ...counted, spawn: heatmap.spawn.join() || parameter("spawn") });
}

/**
 * The query for the moments in which the chosen tanks had a role.
 * @param {Heatmap} heatmap
 * @param {"death" | "hit"} kind
 * @param {"actor" | "target"} role
 */
export function momentsOf(heatmap, kind, role) {
  const { clock_from, clock_to } = heatmap;
  const who = chosenWho() === "all" ? null : chosenWho();
  const tank = { [role]: who, [`${role}_class`]: parameter("class"), [`${role}_side`]: parameter("side") };
  return { ...scopeOf(heatmap), group: null, kind, clock_from, clock_to, ...tank };
}
