import { COLUMNS, ROWS } from "../../../common/grid.js";
import { drawCentred, textImage } from "../../../viewer/map/text.js";
import { themeValue } from "../../../viewer/widgets/canvas.js";

/** @import { Frame, Layer } from "../../../viewer/contracts.js" */

const GUTTER = 10;

/**
 * The map's edges in pixels.
 * @param {Frame} frame
 */
export function edgesOf({ camera }) {
  const [minX, minY, maxX, maxY] = camera.bounds;
  const { x: left, y: top } = camera.toScreen({ x: minX, y: maxY });
  return { left, top, width: (maxX - minX) * camera.scale, height: (maxY - minY) * camera.scale };
}

/** @param {Frame} frame */
function draw(frame) {
  const { ctx } = frame;
  const { left, top, width, height } = edgesOf(frame);
  const lineWidth = 1 / Math.ceil(devicePixelRatio);
  const sharp = (/** @type {number} */ pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
  ctx.fillStyle = "#ffffff1c";
  for (let i = 0; i <= 10; i++) {
    ctx.fillRect(sharp(left + (width * i) / 10), top, lineWidth, height);
    ctx.fillRect(left, sharp(top + (height * i) / 10), width, lineWidth);
  }
  // Zoomed in, the letters stay at the edge of the view.
  const colour = themeValue("muted");
  for (let i = 0; i < 10; i++) {
    drawCentred(ctx, textImage(COLUMNS[i], colour), left + (width * (i + 0.5)) / 10, Math.max(top - GUTTER, GUTTER));
    drawCentred(ctx, textImage(ROWS[i], colour), Math.max(left - GUTTER, GUTTER), top + (height * (i + 0.5)) / 10);
  }
}

/** @returns {Layer} */
export const gridLayer = () => ({ id: "grid", title: "Grid", draw });
