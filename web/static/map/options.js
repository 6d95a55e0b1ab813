import { h } from "../common/dom.js";
import { fractionsOf } from "../common/grid.js";
import { shape } from "../common/icons.js";
import { classesOf } from "../games/wot/classes.js";
import { changed, filteredClan, go, parameter } from "../site/address.js";

/** @import { GameMap } from "../common/types.js" */

export const OPTIONS = ["layer", "who", "class", "side", "phase"];

const COMPASS = ["East", "North-east", "North", "North-west", "West", "South-west", "South", "South-east"];

/**
 * What the heatmap counts.
 * @param {GameMap | undefined} map
 * @param {string | undefined} game
 */
export function optionRows(map, game) {
  return [
    choice("layer", "Show", [
      ["", "Time spent"],
      ["deaths", "Deaths"],
      ["damage", "Damage from"],
    ]),
    choice("who", "Of", whoChoices(), chosenWho()),
    classChoice(game),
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

/** The first is the default. Under a filter by a clan's team the subject is one of it, so its allies are the clan. */
function whoChoices() {
  const clan = filteredClan() ? [["clan", `[${filteredClan()}]`]] : [];
  if (parameter("clan_team") && !parameter("player")) return [...clan, ["enemies", "Opponents"], ["all", "All"]];
  const subject = parameter("player") ? "Player" : "Recorder";
  return [...clan, ["all", "All"], ["subject", subject], ["allies", "Allies"], ["enemies", "Enemies"]];
}

/** Whose tanks the heatmap counts. */
export function chosenWho() {
  const values = whoChoices().map(([value]) => value);
  return values.includes(parameter("who")) ? parameter("who") : values[0];
}

/** @param {string | undefined} game */
export function classChoice(game) {
  const classes = classesOf(game).map(([key, { name, outline }]) => {
    const picture = h("span", { class: `tank-class ${key}`, role: "img", title: name, "aria-label": name });
    picture.append(shape(outline, "class-icon"));
    return /** @type {const} */ ([key, picture]);
  });
  return choice("class", "Tank class", [["", "All"], ...classes]);
}

/**
 * A row of buttons that set a parameter of the address.
 * @param {string} name
 * @param {string} label
 * @param {(readonly (string | Node)[])[]} values pairs of value and label
 * @param {string} [current] the first value stands for one that is not among them
 */
export function choice(name, label, values, current = parameter(name)) {
  const [chosen] = values.find(([value]) => value === current) ?? values[0];
  const buttons = values.map(([value, text]) => {
    const onclick = () => go(changed({ [name]: String(value) }));
    return h("button", { "aria-pressed": String(value === chosen), "data-focus": name + value, onclick }, text);
  });
  return h("div", { class: "choice", role: "group", "aria-label": label }, h("h3", {}, label), h("div", {}, buttons));
}

/**
 * Players know a side by where it starts, not by its number.
 * @param {GameMap | undefined} map
 * @param {number} side
 */
export function sideName(map, side) {
  const home = map?.sides?.[side - 1];
  if (!map) return `Side ${side}`;
  if (!home) return side === 1 ? "South or west" : "North or east";
  const { across, down } = fractionsOf(map.bounds, home);
  const eighths = Math.round(Math.atan2(0.5 - down, across - 0.5) / (Math.PI / 4));
  return COMPASS.at(eighths) ?? "";
}
