import { say } from "../locale/text.js";

/** @type {Record<string, string | undefined>} */
const EDITIONS = { wotb: say("game.blitz_short") };

/**
 * The short name of a game that shares its players, names of maps and demo with another.
 * @param {string | undefined} id
 */
export const editionOf = (id) => EDITIONS[id ?? ""];
