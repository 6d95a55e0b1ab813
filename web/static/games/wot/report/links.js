// Every statement of the report leads to its moment.

import { h } from "../../../common/dom.js";
import { tinted } from "../../../viewer/widgets/controls.js";

/** @import { Child } from "../../../common/dom.js" */
/** @import { Battle } from "../battle.js" */

/**
 * @param {() => unknown} onclick
 * @param {...Child} words
 */
export const action = (onclick, ...words) => h("button", { class: "report-link", onclick }, ...words);

/**
 * @param {Battle} battle
 * @param {number} t
 */
export const moment = ({ session }, t) => action(() => session.seek(t), session.clock.format(t));

/**
 * @param {Battle} battle
 * @param {number} id
 */
export function tankName(battle, id) {
  const name = tinted(battle.colour(id), battle.vehicle(id));
  name.title = battle.playerName(id);
  return name;
}

/**
 * @param {Battle} battle
 * @param {number} team
 */
export function teamName(battle, team) {
  const { title, relation } = battle.sides[team === battle.recorderTeam ? 0 : 1];
  return tinted(battle.palette[relation], title);
}

/**
 * @param {string} title
 * @param {string} source where its figures come from
 * @param {...(Child | Child[])} content
 */
export const section = (title, source, ...content) =>
  h("section", { "aria-label": title }, h("h3", {}, title, h("span", {}, source)), ...content);
