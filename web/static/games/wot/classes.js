import { shape } from "../../common/icons.js";
import { say } from "../../locale/text.js";
import { editionOf } from "../editions.js";

/** @import { Player } from "../../common/types.js" */

/**
 * @param {string} name
 * @param {string} outline on the icons' grid of 24 by 24
 */
const vehicleClass = (name, outline) => ({ name, outline, path: new Path2D(outline) });

/** In the order of the game's own lists. */
export const CLASSES = new Map([
  [
    "heavyTank",
    vehicleClass(
      say("class.heavytank"),
      "M12 0l2.6 3.1-10 12L2 12zm3.7 4.4 2.6 3.2-10 12-2.6-3.2zm3.7 4.5L22 12 12 24l-2.6-3.1z",
    ),
  ],
  ["mediumTank", vehicleClass(say("class.mediumtank"), "M12 1l3.8 4.6-9.2 11L2.8 12zm5.4 6.4 3.8 4.6L12 23l-3.8-4.6z")],
  ["AT-SPG", vehicleClass(say("class.at_spg"), "M2.5 5h19L12 22z")],
  ["lightTank", vehicleClass(say("class.lighttank"), "M12 2.5 20 12l-8 9.5L4 12z")],
  ["SPG", vehicleClass(say("class.spg"), "M5 5h14v14H5z")],
]);
const UNKNOWN = vehicleClass(say("class.unknown"), "M5.5 12a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0");
const ORDER = [...CLASSES.values(), UNKNOWN];

/** @param {{ class?: string } | undefined} tank a player's vehicle, or a plan's token */
export const classOf = (tank) => CLASSES.get(tank?.class ?? "") ?? UNKNOWN;

/** @param {{ class?: string } | undefined} tank */
export const classIcon = (tank) => shape(classOf(tank).outline, "class-icon");

/**
 * Sorts the highest tier first, then by class.
 * @param {Player} a
 * @param {Player} b
 */
export function byTierAndClass(a, b) {
  return (
    (b.vehicle?.tier ?? 0) - (a.vehicle?.tier ?? 0) ||
    ORDER.indexOf(classOf(a.vehicle)) - ORDER.indexOf(classOf(b.vehicle)) ||
    (a.vehicle?.name ?? "").localeCompare(b.vehicle?.name ?? "")
  );
}

/**
 * Blitz has no artillery.
 * @param {string | undefined} game
 */
export const classesOf = (game) => [...CLASSES].filter(([key]) => key !== "SPG" || !editionOf(game));
