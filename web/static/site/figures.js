// Figures that may be known for only some of a player's battles.

import { UNKNOWN, formatNumber } from "../common/numbers.js";
import { pluralise } from "./wording.js";

/** @import { PlayerRecord } from "../common/types.js" */

/**
 * @typedef {object} Figure
 * @property {string} text
 * @property {string} basis what the figure is a share or a mean of
 * @property {number} [order] for sorting; absent when the figure is unknown
 * @property {number} [over] how many battles a mean covers, if not all
 */

/**
 * A share of all the battles. It is a range if some could have gone either way, because those
 * are not a fair sample: a player leaves early mostly after dying.
 * @param {number} count
 * @param {{ known: number, seen?: number }} counts
 * @param {number} battles
 * @returns {Figure}
 */
export function rate(count, { known, seen = 0 }, battles) {
  const unknown = battles - known;
  if (known === 0) return { text: UNKNOWN, basis: `Unknown in ${battles === 1 ? "this battle" : "every battle"}` };
  const [least, most] = [count, count + unknown].map((part) => formatNumber((100 * part) / battles));
  const share = `${formatNumber(count)} of ${pluralise(battles, "battle")}`;
  return {
    text: least === most ? `${least}%` : `${least}–${most}%`,
    basis:
      unknown > 0 ? `${share}; unknown in ${formatNumber(unknown)}` : share + (seen > 0 ? ` (${seen} as seen)` : ""),
    order: (count + unknown / 2) / battles,
  };
}

/**
 * @param {number | null} value
 * @param {{ known: number, seen: number }} counts
 * @param {number} battles
 * @param {{ decimals?: number, seenIsPart?: boolean }} options `seenIsPart`: a recording may miss some of it
 * @returns {Figure}
 */
export function mean(value, { known, seen }, battles, { decimals = 0, seenIsPart = false }) {
  if (value == null) return rate(0, { known: 0 }, battles);
  const covered = known < battles ? `${formatNumber(known)} of ` : "";
  return {
    text: (seenIsPart && seen > 0 ? "≥\u00a0" : "") + formatNumber(value, decimals),
    basis: `Over ${covered}${pluralise(battles, "battle")}${seen > 0 ? ` (${formatNumber(seen)} as seen)` : ""}`,
    order: value,
    over: known < battles ? known : undefined,
  };
}

/** @type {Record<string, { long: string, of: (record: PlayerRecord) => Figure }>} */
export const MEASURES = {
  Battles: {
    long: "Battles",
    of: ({ battles }) => ({ text: formatNumber(battles), basis: "Each counts once", order: battles }),
  },
  Won: { long: "Won", of: (r) => rate(r.wins, { known: r.decided }, r.battles) },
  Survived: { long: "Survived", of: (r) => rate(r.survived, r.counts.survived, r.battles) },
  Damage: { long: "Mean damage", of: (r) => mean(r.damage, r.counts.damage, r.battles, { seenIsPart: true }) },
  Kills: { long: "Mean kills", of: (r) => mean(r.kills, r.counts.kills, r.battles, { decimals: 1 }) },
};
