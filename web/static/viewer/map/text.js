import { font, prepare } from "../widgets/canvas.js";

/** @typedef {{ canvas: HTMLCanvasElement, width: number, height: number }} Lettering */

const KEPT = 1000;
const HALO = 3;

/** @type {Map<string, Lettering>} */
const cache = new Map();

/**
 * Text with a dark halo that reads on any ground. It is drawn once and kept, since outlining text is slow.
 * @param {string} text
 * @param {string} colour
 * @param {number} [size]
 */
export function lettering(text, colour, size = 11) {
  const key = `${devicePixelRatio} ${size} ${colour} ${text}`;
  const kept = cache.get(key);
  if (kept) return kept;

  const canvas = document.createElement("canvas");
  const measure = prepare(canvas, 1, 1);
  measure.font = font(size, 600);
  const [width, height] = [Math.ceil(measure.measureText(text).width) + 2 * HALO, size + 2 * HALO];
  const ctx = prepare(canvas, width, height);
  Object.assign(ctx, { font: font(size, 600), textBaseline: "middle", lineJoin: "round", lineWidth: HALO });
  Object.assign(ctx, { strokeStyle: "#080a0dd9", fillStyle: colour });
  ctx.strokeText(text, HALO, height / 2 + 0.5);
  ctx.fillText(text, HALO, height / 2 + 0.5);

  if (cache.size >= KEPT) cache.clear();
  const made = { canvas, width: canvas.width / devicePixelRatio, height: canvas.height / devicePixelRatio };
  cache.set(key, made);
  return made;
}

/**
 * Draws lettering around a centre, on whole device pixels to keep it sharp.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Lettering} text
 * @param {number} x
 * @param {number} y
 */
export function stamp(ctx, { canvas, width, height }, x, y) {
  const density = devicePixelRatio;
  const left = Math.round((x - width / 2) * density) / density;
  const top = Math.round((y - height / 2) * density) / density;
  ctx.drawImage(canvas, left, top, width, height);
}

/**
 * Stamps lettering on a dark plate, for words that must be read over whatever lies there.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Lettering} text
 * @param {number} x
 * @param {number} y
 */
export function plaque(ctx, text, x, y) {
  ctx.beginPath();
  ctx.roundRect(x - text.width / 2 - 2, y - text.height / 2, text.width + 4, text.height, text.height / 2);
  ctx.fillStyle = "#0a0d11d0";
  ctx.fill();
  stamp(ctx, text, x, y);
}
