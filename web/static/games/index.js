/** @import { CreateGame } from "../viewer/contracts.js" */

/**
 * Loads the module that draws and describes one game.
 * @param {string} id
 * @returns {Promise<{ create: CreateGame }>}
 */
export function loadGame(id) {
  return import(`./${id}/index.js`);
}
