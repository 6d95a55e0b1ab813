import { h } from "../common/dom.js";
import { fractionsOf } from "../common/grid.js";
import { changed, go, parameter } from "../site/address.js";

/** @import { GameMap } from "../common/types.js" */

export const OPTIONS = ["layer", "who", "side", "phase"];

const COMPASS = ["East", "North-east", "North", "North-west", "West", "South-west", "South", "South-east"];

/**
 * What the heatmap counts. The first choice of each row is the API's default.
 * @param {GameMap | undefined} map
 */
export function optionRows(map) {
  const subject = parameter("player") ? "Player" : "Recorder";
  return [
    choice("layer", "Show", [
      ["", "Presence"],
      ["deaths", "Deaths"],
      ["damage", "Damage from"],
    ]),
    choice("who", "Of", [
      ["", "All"],
      ["subject", subject],
      ["allies", "Allies"],
      ["enemies", "Enemies"],
    ]),
    choice("side", "Spawn side", [
      ["", "Both"],
      ["1", sideName(map, 1)],
      ["2", sideName(map, 2)],
    ]),
    choice("phase", "Minute of the battle", [
      ["", "All"],
      ["opening", "0 to 2"],
      ["middle", "2 to 6"],
      ["late", "After 6"],
    ]),
  ];
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string[][]} values pairs of value and label
 */
function choice(name, label, values) {
  const [chosen] = values.find(([value]) => value === parameter(name)) ?? values[0];
  const buttons = values.map(([value, text]) => {
    const onclick = () => go(changed({ [name]: value }));
    return h("button", { "aria-pressed": String(value === chosen), "data-focus": name + value, onclick }, text);
  });
  return h("div", { class: "choice", role: "group", "aria-label": label }, h("h3", {}, label), h("div", {}, buttons));
}

/**
 * Players know a side by where it starts, not by its number.
 * @param {GameMap | undefined} map
 * @param {number} side
 */
function sideName(map, side) {
  const home = map?.sides?.[side - 1];
  if (!map) return `Side ${side}`;
  if (!home) return side === 1 ? "South or west" : "North or east";
  const { across, down } = fractionsOf(map.bounds, home);
  const eighths = Math.round(Math.atan2(0.5 - down, across - 0.5) / (Math.PI / 4));
  return COMPASS.at(eighths) ?? "";
}
