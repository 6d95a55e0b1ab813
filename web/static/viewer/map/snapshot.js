import { h } from "../../common/dom.js";
import { font, prepareCanvas, themeValue } from "../widgets/canvas.js";
import { captionOf } from "./stage.js";

/** @import { Session } from "../state/session.js" */
/** @import { MapView } from "./view.js" */

const PAD = 14;
const LINE = 20;
const MAX_LINES = 8;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {number} width
 */
function wrap(ctx, text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ctx.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), "…"] : lines;
}

/**
 * Downloads the map as it is shown, over a caption with the title, the clock and the bookmark's note.
 * @param {Session} session
 * @param {MapView} map
 */
export function saveSnapshot(session, map) {
  const [width, height] = [map.camera.width, map.camera.height].map(Math.floor);
  const { replay, title, clock } = session;
  const canvas = h("canvas");
  const note = wrap(
    Object.assign(prepareCanvas(canvas, 1, 1), { font: font(13) }),
    captionOf(session),
    width - 2 * PAD,
  );
  const band = PAD + LINE * (1 + note.length);

  const ctx = prepareCanvas(canvas, width, height + band);
  ctx.fillStyle = themeValue("bg");
  ctx.fillRect(0, 0, width, height);
  map.paintOn(ctx);
  ctx.fillStyle = themeValue("surface");
  ctx.fillRect(0, height, width, band);

  const time = clock.format(session.t);
  const heading = [time, title, replay.simulated && "Simulated"].filter(Boolean).join("  ·  ");
  const top = height + PAD / 2 + LINE / 2;
  Object.assign(ctx, { textBaseline: "middle", fillStyle: themeValue("text"), font: font(14, 600) });
  ctx.fillText(heading, PAD, top, width - 2 * PAD - 80);
  ctx.font = font(13);
  note.forEach((line, i) => ctx.fillText(line, PAD, top + LINE * (i + 1), width - 2 * PAD));
  Object.assign(ctx, { textAlign: "right", fillStyle: themeValue("faint") }).fillText("Hindsight", width - PAD, top);

  canvas.toBlob((picture) => {
    if (!picture) return;
    const href = URL.createObjectURL(picture);
    h("a", { href, download: `${title} ${time.replaceAll(":", "-")}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
