// The grid of the World of Tanks minimap.

/** @import { Bounds, Point } from "./types.js" */

export const ROWS = [..."ABCDEFGHJK"];
export const COLUMNS = [..."1234567890"];

/**
 * A point as fractions of the map's width and height, from the north-west. A point outside moves to the edge.
 * @param {Bounds} bounds
 * @param {Point} point
 */
export function fractionsOf([minX, minY, maxX, maxY], { x, y }) {
  const clamp = (/** @type {number} */ fraction) => Math.min(0.999, Math.max(0, fraction));
  return { across: clamp((x - minX) / (maxX - minX)), down: clamp((maxY - y) / (maxY - minY)) };
}

/**
 * The grid square, such as "E5".
 * @param {Bounds} bounds
 * @param {Point} point
 */
export function squareOf(bounds, point) {
  const { across, down } = fractionsOf(bounds, point);
  return ROWS[Math.floor(down * ROWS.length)] + COLUMNS[Math.floor(across * COLUMNS.length)];
}
