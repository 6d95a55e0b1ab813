import { SHOWN_FOR } from "../state/bookmarks.js";

/** @import { Drawing, Point } from "../../common/types.js" */
/** @import { Frame, Layer } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

export const PEN_COLOURS = { Blue: "#4dd2ff", White: "#ffffff", Yellow: "#fff04d", Pink: "#ff6ad5" };

const MAX_POINTS = 2000;
const ARROWHEAD_LENGTH = 14;

/**
 * @param {Frame} frame
 * @param {Drawing} drawing
 */
function stroke({ ctx, camera }, { tool, colour, points }) {
  const pixels = points.map(([x, y]) => camera.toScreen({ x, y }));
  ctx.beginPath();
  for (const { x, y } of pixels) ctx.lineTo(x, y);
  if (tool === "arrow" && pixels.length > 1) {
    const [tail, tip] = pixels.slice(-2);
    const angle = Math.atan2(tip.y - tail.y, tip.x - tail.x);
    ctx.moveTo(tip.x - ARROWHEAD_LENGTH * Math.cos(angle - 0.5), tip.y - ARROWHEAD_LENGTH * Math.sin(angle - 0.5));
    ctx.lineTo(tip.x, tip.y);
    ctx.lineTo(tip.x - ARROWHEAD_LENGTH * Math.cos(angle + 0.5), tip.y - ARROWHEAD_LENGTH * Math.sin(angle + 0.5));
  }
  Object.assign(ctx, { lineCap: "round", lineJoin: "round", lineWidth: 6, strokeStyle: "#0009" }).stroke();
  Object.assign(ctx, { lineWidth: 3, strokeStyle: colour }).stroke();
}

/**
 * @param {Point} place
 * @returns {[number, number]}
 */
const rounded = ({ x, y }) => [Math.round(x * 100) / 100, Math.round(y * 100) / 100];

/** Arrows and pen strokes. Each belongs to the bookmark of the moment at which it was drawn. */
export class Sketch {
  /** @type {Drawing["tool"] | null} */
  tool = null;
  colour = PEN_COLOURS.Blue;
  /** @type {Drawing | null} under the pointer now */
  drawing = null;
  /** @type {Layer} */
  layer = { id: "drawings", title: "Drawings and notes", draw: (frame) => this.#draw(frame) };
  /** @type {Set<Drawing>} not yet saved */
  #saving = new Set();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Drawing["tool"] | null} tool choosing the active tool turns it off */
  choose(tool) {
    if (!this.#session.rights.can_write) return;
    this.tool = tool === this.tool ? null : tool;
    this.cancel();
    if (!this.tool) return;
    this.#session.playback.pause();
    this.#session.switchLayer(this.layer.id, true);
  }

  /** @param {Point} place */
  begin(place) {
    this.#session.playback.pause();
    this.drawing = this.tool && { tool: this.tool, colour: this.colour, points: [rounded(place)] };
  }

  /**
   * @param {Point} place
   * @param {number} least a shorter move adds no point
   */
  extend(place, least) {
    if (!this.drawing) return;
    const { tool, points } = this.drawing;
    const [x, y] = points[points.length - 1];
    if (tool === "arrow") points[1] = rounded(place);
    else if (points.length < MAX_POINTS && Math.hypot(place.x - x, place.y - y) >= least) points.push(rounded(place));
  }

  async finish() {
    const drawing = this.drawing;
    this.cancel();
    if (!drawing || drawing.points.length < 2) return;
    this.#saving.add(drawing);
    await this.#session.bookmarks.draw(this.#session.t, drawing);
    this.#saving.delete(drawing);
  }

  cancel() {
    this.drawing = null;
    this.#session.redraw();
  }

  undo() {
    if (this.#session.rights.can_write) this.#session.bookmarks.undo(this.#session.t);
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const bookmark = this.#session.bookmarks.shownAt(this.#session.t);
    if (bookmark) {
      frame.ctx.globalAlpha = Math.min(1, bookmark.t + SHOWN_FOR - this.#session.t);
      for (const drawing of bookmark.drawings) stroke(frame, drawing);
      frame.ctx.globalAlpha = 1;
    }
    for (const drawing of this.#saving) stroke(frame, drawing);
    if (this.drawing) stroke(frame, this.drawing);
  }
}
