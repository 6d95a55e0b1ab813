/** @import { Frame } from "../../../viewer/contracts.js" */

/** A tile's height on the screen over its width. The game's half would leave most of a window empty. */
export const TILT = 0.7;

/** @typedef {{ canvas: HTMLCanvasElement, width: number, height: number }} TilePicture its size is in tiles */

/**
 * @param {ImageData} image with x to the right and y down
 * @param {{ width: number, height: number }} tiles
 * @returns {TilePicture}
 */
export function tilePicture(image, { width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, width, height };
}

/**
 * Lays a picture of the tiles on the diamond.
 * @param {Frame} frame
 * @param {TilePicture} picture
 */
export function drawTiles({ ctx, camera }, { canvas, width, height }) {
  ctx.save();
  camera.transform(ctx);
  ctx.drawImage(canvas, 0, 0, width, height);
  ctx.restore();
}
