import { drawOnBackground, textImage } from "../../../viewer/map/text.js";
import { themeValue } from "../../../viewer/widgets/canvas.js";

/**
 * A warning across the map. It is on the canvas, so that snapshots and clips have it too.
 * @param {import("../../../viewer/contracts.js").Frame} frame
 * @param {string} text
 * @param {number} y
 */
export function drawNotice({ ctx, camera }, text, y) {
  drawOnBackground(ctx, textImage(text, themeValue("warn"), camera.width < 500 ? 11 : 14), camera.width / 2, y);
}
