import { mix } from "../match.js";
import { TILT } from "./tiles.js";

/** @import { Figure } from "./forces.js" */

/** @type {Map<string, { roof: string, left: string, right: string, rim: string }>} */
const shades = new Map();

/** @param {string} colour */
function shadesOf(colour) {
  const found = shades.get(colour) ?? {
    roof: mix(colour, 70, 0.3),
    left: mix(colour, 0, 0.45),
    right: mix(colour, 0, 0.65),
    rim: mix(colour, 255, 0.35),
  };
  shades.set(colour, found);
  return found;
}

/**
 * The pixels by which a building's roof lies above its footprint.
 * @param {Figure} figure
 */
export function riseOf({ body, kind, radius }) {
  if (kind.class !== "building" || kind.flat || !body.built || !body.alive) return 0;
  return (radius / kind.size) * Math.min(0.9, 0.35 + 0.14 * kind.size);
}

/**
 * Starts a path around a footprint.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} x
 * @param {number} y
 * @param {number} radius half its width
 */
export function diamond(ctx, x, y, radius) {
  ctx.beginPath();
  ctx.moveTo(x - radius, y);
  ctx.lineTo(x, y - radius * TILT);
  ctx.lineTo(x + radius, y);
  ctx.lineTo(x, y + radius * TILT);
  ctx.closePath();
}

/**
 * A block on its footprint. A farm lies flat, a foundation is an outline, and a ruin is a stain.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @param {string} colour
 */
export function drawBuilding(ctx, figure, colour) {
  const { body, kind, x, y } = figure;
  const { roof, left, right, rim } = shadesOf(colour);
  const [radius, rise] = [figure.radius * 0.94, riseOf(figure)];
  if (rise > 0) {
    drawWall(ctx, x, y, -radius, rise, left);
    drawWall(ctx, x, y, radius, rise, right);
  }
  diamond(ctx, x, y - rise, radius);
  ctx.fillStyle = !body.alive ? "#14120f99" : rise > 0 ? roof : kind.flat && body.built ? "#b39a5240" : `${colour}30`;
  ctx.fill();
  if (!body.alive) return;
  ctx.strokeStyle = kind.flat ? `${colour}90` : rim;
  if (!body.built) ctx.setLineDash([3, 3]);
  ctx.stroke();
  if (!body.built) ctx.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} x
 * @param {number} y
 * @param {number} side pixels to the wall's far corner; negative for the left one
 * @param {number} rise
 * @param {string} colour
 */
function drawWall(ctx, x, y, side, rise, colour) {
  const front = y + Math.abs(side) * TILT;
  ctx.beginPath();
  ctx.moveTo(x, front);
  ctx.lineTo(x + side, y);
  ctx.lineTo(x + side, y - rise);
  ctx.lineTo(x, front - rise);
  ctx.fillStyle = colour;
  ctx.fill();
}
