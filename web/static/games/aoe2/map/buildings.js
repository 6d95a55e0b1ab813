import { mix } from "../match.js";
import { TILE_ASPECT } from "./tiles.js";

/** @import { Marker } from "./entities.js" */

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
 * @param {Marker} marker
 */
export function roofHeight({ entity, kind, radius }) {
  if (kind.class !== "building" || kind.flat || !entity.built || !entity.alive) return 0;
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
  ctx.lineTo(x, y - radius * TILE_ASPECT);
  ctx.lineTo(x + radius, y);
  ctx.lineTo(x, y + radius * TILE_ASPECT);
  ctx.closePath();
}

/**
 * A block on its footprint. A farm lies flat, a foundation is an outline, and a ruin is a dark patch.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Marker} marker
 * @param {string} colour
 */
export function drawBuilding(ctx, marker, colour) {
  const { entity, kind, x, y } = marker;
  const { roof, left, right, rim } = shadesOf(colour);
  const [radius, height] = [marker.radius * 0.94, roofHeight(marker)];
  if (height > 0) {
    drawWall(ctx, x, y, -radius, height, left);
    drawWall(ctx, x, y, radius, height, right);
  }
  diamond(ctx, x, y - height, radius);
  ctx.fillStyle = !entity.alive
    ? "#14120f99"
    : height > 0
      ? roof
      : kind.flat && entity.built
        ? "#b39a5240"
        : `${colour}30`;
  ctx.fill();
  if (!entity.alive) return;
  ctx.strokeStyle = kind.flat ? `${colour}90` : rim;
  if (!entity.built) ctx.setLineDash([3, 3]);
  ctx.stroke();
  if (!entity.built) ctx.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} x
 * @param {number} y
 * @param {number} side pixels to the wall's far corner; negative for the left one
 * @param {number} height
 * @param {string} colour
 */
function drawWall(ctx, x, y, side, height, colour) {
  const front = y + Math.abs(side) * TILE_ASPECT;
  ctx.beginPath();
  ctx.moveTo(x, front);
  ctx.lineTo(x + side, y);
  ctx.lineTo(x + side, y - height);
  ctx.lineTo(x, front - height);
  ctx.fillStyle = colour;
  ctx.fill();
}
