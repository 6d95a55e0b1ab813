// Shells on the map. A line is in the colour of who fired, and its end shows what the shell did.

import { say } from "../../../locale/text.js";
import { drawOnBackground, textImage } from "../../../surface/text.js";
import { OUTCOMES } from "../shots/outcomes.js";
import { takenEvents } from "../shots/record.js";
import { recent } from "./effects.js";

/** @import { Hit, Outcome, Point } from "../../../common/types.js" */
/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */
/** @import { ShotEvent } from "../shots/record.js" */

const TRACER_SECONDS = 2.5;
/** An unseen attacker's line starts this many pixels from the target, since its range is unknown. */
const ARROW_TAIL = 74;
/** How far before a tank a mark stands, in pixels, so that the tank does not cover it. */
const MARK_GAP = 19;

const COVER = "#8fd0ff";
const UNSEEN = say("map_label.unseen");
const MARKS = new Map(Object.entries(OUTCOMES).map(([outcome, { path }]) => [outcome, new Path2D(path)]));

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Outcome} outcome
 * @param {Point} pixel
 */
function drawMark(ctx, outcome, { x, y }) {
  const { colour, filled } = OUTCOMES[outcome];
  const path = /** @type {Path2D} */ (MARKS.get(outcome));
  ctx.save();
  ctx.transform(0.5, 0, 0, 0.5, x - 6, y - 6);
  ctx.setLineDash([]);
  Object.assign(ctx, { strokeStyle: "#0a0d11", lineWidth: 7, lineJoin: "round", lineCap: "round" }).stroke(path);
  Object.assign(ctx, { strokeStyle: colour, fillStyle: colour, lineWidth: 3.5 }).stroke(path);
  if (filled) ctx.fill(path);
  ctx.restore();
}

/**
 * A line for damage is thick, and one that struck no known tank is dotted.
 * @param {CanvasRenderingContext2D} ctx
 * @param {{ tail: Point, head: Point, colour: string, outcome: Outcome }} line in pixels
 */
function drawLine(ctx, { tail, head, colour, outcome }) {
  // Brighter towards the shell, so that the direction shows in a still picture.
  const gradient = ctx.createLinearGradient(tail.x, tail.y, head.x, head.y);
  gradient.addColorStop(0, `${colour}60`);
  gradient.addColorStop(1, colour);
  ctx.setLineDash(outcome === "miss" || outcome === "unknown" ? [2, 4] : []);
  ctx.beginPath();
  ctx.moveTo(tail.x, tail.y);
  ctx.lineTo(head.x, head.y);
  const lineWidth = ["penetration", "high_explosive", "splash"].includes(outcome) ? 2.75 : 1.25;
  Object.assign(ctx, { strokeStyle: gradient, lineWidth }).stroke();
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} fraction
 */
const between = (from, to, fraction) => ({
  x: from.x + (to.x - from.x) * fraction,
  y: from.y + (to.y - from.y) * fraction,
});

/**
 * A shell from a tank in sight, as far as it has flown.
 * @param {Battle} battle
 * @param {Frame} frame
 * @param {ShotEvent} event
 */
function drawFlight(battle, { ctx, camera, t }, { shot, hit }) {
  const end = hit?.at ?? shot.at;
  if (!shot.from || !end) return;
  const { outcome } = hit ?? shot;
  const [tail, target] = [camera.toScreen(shot.from), camera.toScreen(end)];
  const seconds = Math.min(1, (hit?.t ?? shot.end_t ?? shot.t) - shot.t);
  const flown = seconds > 0 ? Math.min(1, (t - shot.t) / seconds) : 1;
  const reach = hit ? Math.max(0.5, 1 - MARK_GAP / Math.hypot(target.x - tail.x, target.y - tail.y)) : 1;
  const head = between(tail, target, flown * reach);
  drawLine(ctx, { tail, head, colour: battle.colour(shot.actor), outcome });
  drawMark(ctx, flown < 1 ? "unknown" : outcome, head);
}

/**
 * A hit from a tank out of sight.
 * @param {Battle} battle
 * @param {Frame} frame
 * @param {ShotEvent & { hit: Hit }} event
 */
function drawDirection(battle, { ctx, camera, t }, { shot, hit }) {
  const { at, direction, outcome } = hit;
  if (shot.from || direction == null) return;
  const { x, y } = camera.toScreen(at);
  const away = (/** @type {number} */ pixels) => ({
    x: x + pixels * Math.sin(direction),
    y: y - pixels * Math.cos(direction),
  });
  const [colour, label] = [battle.colour(shot.actor), away(ARROW_TAIL + 8)];
  drawLine(ctx, { tail: away(ARROW_TAIL), head: away(MARK_GAP), colour, outcome });
  drawMark(ctx, outcome, away(MARK_GAP));
  // Only an attacker's latest hit is named, because the names would cover each other.
  const later = /** @type {ShotEvent[]} */ (battle.session.events.between("taken", hit.t, t));
  if (later.some((other) => other.actor === shot.actor && other.target === hit.target && !other.shot.from)) return;
  const name = shot.actor == null ? UNSEEN : say("map_label.unseen_tank", { tank: battle.vehicle(shot.actor) });
  drawOnBackground(ctx, textImage(name, colour, 10), label.x, label.y);
}

/**
 * @param {Battle} battle
 * @returns {Layer}
 */
export function tracersLayer(battle) {
  /** @param {Frame} frame */
  function draw(frame) {
    recent(battle, frame, "shot", TRACER_SECONDS, (event) => drawFlight(battle, frame, /** @type {any} */ (event)));
    recent(battle, frame, "taken", 2 * TRACER_SECONDS, (event) =>
      drawDirection(battle, frame, /** @type {any} */ (event)),
    );
  }
  return { id: "tracers", title: say("layer.tracers"), draw };
}

/**
 * The nearest cover, and at the kill the lines that enemies had.
 * @param {Battle} battle
 * @param {Frame} frame
 * @param {{ t: number, at?: Point }} kill
 */
function drawExposure({ recaps: { exposure } }, { ctx, camera, t }, kill) {
  if (!exposure || !kill.at) return;
  const victim = camera.toScreen(kill.at);
  for (const { at, line } of t >= kill.t - 1 ? exposure.enemies : []) {
    if (line === "open") drawLine(ctx, { tail: camera.toScreen(at), head: victim, colour: "#ff9d3b", outcome: "miss" });
  }
  if (!exposure.shelter) return;
  const { x, y } = camera.toScreen(exposure.shelter);
  ctx.setLineDash([]);
  ctx.beginPath();
  ctx.arc(x, y, 5, 0, 2 * Math.PI);
  Object.assign(ctx, { strokeStyle: COVER, lineWidth: 2 }).stroke();
  drawOnBackground(ctx, textImage(say("map_label.cover"), COVER, 10), x, y + (y < victim.y ? -15 : 15));
}

/**
 * While a recap is open, its hits stay on the map.
 * @param {Battle} battle
 * @returns {Layer}
 */
export function recapLayer(battle) {
  /** @param {Frame} frame */
  function draw(frame) {
    const { ctx, camera, t } = frame;
    const recap = battle.recaps.current;
    if (!recap) return;
    if (recap.kill.at) {
      const { x, y } = camera.toScreen(recap.kill.at);
      ctx.beginPath();
      ctx.arc(x, y, recap.nearby * camera.scale, 0, 2 * Math.PI);
      Object.assign(ctx, { strokeStyle: "#ffffff40", lineWidth: 1 }).stroke();
    }
    drawExposure(battle, frame, recap.kill);
    for (const event of takenEvents(recap.shots).filter((hit) => hit.t <= t)) {
      drawFlight(battle, frame, event);
      drawDirection(battle, frame, event);
    }
  }
  return { id: "recap", draw };
}
