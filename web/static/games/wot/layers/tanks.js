import { classOf } from "../classes.js";

/** @import { Body, Frame, Layer, Pose } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */

/** @typedef {{ body: Body, pose: Pose, x: number, y: number }} Marker a tank in view, at its pixel */

const INK = "#0a0d11";
// Both point north from the tank's centre, in pixels at the smallest size.
const HULL = new Path2D("M-6.5 9V-6L0-11.5 6.5-6V9z");
const BARREL = new Path2D("M0-5V-18");
const CROSS = new Path2D("M-3.5-3.5l7 7m0-7-7 7");
/** The seconds in which a tank out of sight fades to its faintest. */
const FADE = 30;

/**
 * How much larger than the smallest a marker is. It grows with the zoom until it is a tank's true size.
 * @param {Frame} frame
 */
export function markerSize({ camera, thumbnail }) {
  return thumbnail ? 0.62 : Math.min(Math.max(0.8, 0.62 + 0.36 * camera.scale), 1.25 + 0.18 * camera.scale);
}

/** @type {WeakMap<Frame, readonly Marker[]>} several layers ask in each frame */
const placed = new WeakMap();

/** @param {Frame} frame */
export function markersIn(frame) {
  const known = placed.get(frame);
  if (known) return known;
  const markers = [];
  for (const body of frame.entities.values()) {
    if (!body.pose) continue;
    const { x, y } = frame.camera.toScreen(body.pose);
    if (frame.camera.sees({ x, y }, 60)) markers.push({ body, pose: body.pose, x, y });
  }
  placed.set(frame, markers);
  return markers;
}

/** @param {Body} body */
export const isWreck = (body) => body.alive === false;
/** @param {Body} body */
export const isLost = (body) => !isWreck(body) && body.visible === false;

/**
 * @param {Body} body out of sight
 * @param {number} t
 */
export const faintness = (body, t) => 0.85 - 0.35 * Math.min(1, (t - (body.sight_since ?? t)) / FADE);

/**
 * Paints with the context turned around its origin.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} angle
 * @param {() => void} paint
 */
function turned(ctx, angle, paint) {
  ctx.rotate(angle);
  paint();
  ctx.rotate(-angle);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function outline(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} radius
 * @param {string} colour
 * @param {number} width
 */
function ring(ctx, radius, colour, width) {
  ctx.beginPath();
  ctx.arc(0, 0, radius, 0, 2 * Math.PI);
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/**
 * @param {Battle} battle
 * @returns {Layer[]}
 */
export function tankLayers(battle) {
  const { session } = battle;

  /**
   * Draws each chosen marker with the origin at its centre.
   * @param {Frame} frame
   * @param {(body: Body) => boolean} chosen
   * @param {(marker: Marker, colour: string) => void} paint
   */
  function each(frame, chosen, paint) {
    const { ctx } = frame;
    const size = markerSize(frame);
    const rank = (/** @type {Marker} */ { body }) =>
      2 * Number(body.id === session.selected) + Number(body.id === session.replay.recorder);
    ctx.lineJoin = ctx.lineCap = "round";
    const markers = markersIn(frame).filter(({ body }) => chosen(body));
    for (const marker of markers.sort((a, b) => rank(a) - rank(b))) {
      ctx.save();
      ctx.transform(size, 0, 0, size, marker.x, marker.y);
      paint(marker, battle.colour(marker.body.id));
      ctx.restore();
    }
  }

  /**
   * The class's sign stays upright. It is drawn last, since it leaves the context scaled.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Body} body
   * @param {string} colour
   * @param {number} size pixels
   */
  function sign(ctx, body, colour, size) {
    const { path } = classOf(battle.player(body.id));
    ctx.transform(size / 24, 0, 0, size / 24, -size / 2, -size / 2);
    outline(ctx, path, INK, 5);
    ctx.fillStyle = colour;
    ctx.fill(path);
  }

  /** @param {Frame} frame */
  function drawWrecks(frame) {
    each(frame, isWreck, (_, colour) => {
      outline(frame.ctx, CROSS, `${INK}aa`, 4.5);
      outline(frame.ctx, CROSS, `${colour}99`, 2);
    });
  }

  /** @param {Frame} frame */
  function drawLost(frame) {
    const { ctx, t } = frame;
    each(frame, isLost, ({ body }, colour) => {
      ctx.globalAlpha = faintness(body, t);
      ctx.setLineDash([1.5, 3.2]);
      if (!frame.thumbnail) ring(ctx, 9, colour, 1);
      ctx.setLineDash([]);
      sign(ctx, body, colour, 12);
    });
  }

  /** @param {Frame} frame */
  function drawLiving(frame) {
    const { ctx, thumbnail } = frame;
    const isInSight = (/** @type {Body} */ body) => !isWreck(body) && !isLost(body);
    each(frame, isInSight, ({ body, pose: { heading, turret } }, colour) => {
      if (body.id === session.replay.recorder) ring(ctx, 7.5, `${colour}38`, 15);
      // A far tank's report has no direction, so it gets no hull.
      if (thumbnail || heading == null) return sign(ctx, body, colour, 15);
      turned(ctx, heading, () => {
        ctx.fillStyle = `${INK}e6`;
        ctx.fill(HULL);
        outline(ctx, HULL, colour, 1.25);
      });
      if (turret != null) {
        turned(ctx, turret, () => {
          outline(ctx, BARREL, INK, 3.75);
          outline(ctx, BARREL, colour, 1.75);
        });
      }
      sign(ctx, body, colour, 12);
    });
  }

  /** @param {Frame} frame */
  function drawSelection(frame) {
    const isMarked = (/** @type {Body} */ { id }) => id === session.selected || id === frame.hovered;
    each(frame, isMarked, ({ body }) => {
      ring(frame.ctx, 15, body.id === session.selected ? "#ffffff" : "#ffffff80", 1.5 / markerSize(frame));
    });
  }

  return [
    { id: "wrecks", title: "Wrecks", thumbnail: true, draw: drawWrecks },
    { id: "lost", title: "Last seen", thumbnail: true, draw: drawLost },
    { id: "selection", thumbnail: true, draw: drawSelection },
    { id: "tanks", thumbnail: true, draw: drawLiving },
  ];
}
