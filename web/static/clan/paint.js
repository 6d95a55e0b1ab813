import { stretchesUntil } from "./routes.js";

/** @import { Bounds } from "../common/types.js" */
/** @import { Opening } from "./routes.js" */

const PIXELS = 1400;

/**
 * Draws each stretch up to a moment as a line of its own, so that none crosses a time when its tank was unseen.
 * @param {HTMLCanvasElement} canvas
 * @param {Bounds} bounds
 * @param {Opening[]} battles
 * @param {number} second
 */
export function paintRoutes(canvas, [minX, minY, maxX, maxY], battles, second) {
  canvas.width = canvas.height = PIXELS;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  // Lines are fainter when there are many, so that the usual ways stand out.
  const globalAlpha = Math.max(0.2, 0.9 / Math.sqrt(battles.length));
  Object.assign(context, { globalAlpha, lineWidth: 3.5, lineCap: "round", lineJoin: "round" });
  for (const route of battles.flatMap(({ routes }) => routes)) {
    context.strokeStyle = style.getPropertyValue(`--${route.vehicle?.class}`) || style.getPropertyValue("--text");
    context.beginPath();
    for (const { points } of stretchesUntil(route, second)) {
      for (let i = 0; i < points.length; i += 2) {
        const x = ((points[i] - minX) / (maxX - minX)) * PIXELS;
        const y = ((maxY - points[i + 1]) / (maxY - minY)) * PIXELS;
        // The small offset makes a dot of a tank that never moved.
        if (i === 0) context.moveTo(x - 0.1, y);
        context.lineTo(x, y);
      }
    }
    context.stroke();
  }
}
