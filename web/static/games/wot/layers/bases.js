import { lettering, stamp } from "../../../viewer/map/text.js";

/** @import { GameEvent, Place } from "../../../common/types.js" */
/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */

/** Of the capture circle, in metres. */
const RADIUS = 50;
const FLAG = new Path2D("M-4 7V-7H6L3.5-3.5 6 0H-2.5V7z");

/**
 * The captures under way at t: the latest report for each base that has points on it.
 * @param {Battle} battle
 * @param {number} t
 */
function capturesAt({ session }, t) {
  const reports = session.events.between("capture", -Infinity, t);
  const latest = new Map(reports.map((event) => [`${event.team} ${event.detail?.base}`, event]));
  return [...latest.values()].filter(({ amount }) => amount);
}

/**
 * A team that owns no base is contesting the neutral one.
 * @param {Place[]} bases
 * @param {GameEvent} capture
 */
function baseOf(bases, { team, detail }) {
  const owned = bases.filter((base) => base.team === team);
  return owned[detail?.base - 1] ?? owned[0] ?? bases.find((base) => base.team === 0);
}

/** @param {GameEvent} capture */
function progress({ amount, detail = {} }) {
  const { invaders, seconds_left, stopped } = detail;
  const parts = [
    `${amount}%`,
    invaders > 0 && `${invaders} capturing`,
    stopped ? "blocked" : seconds_left > 0 && `${seconds_left} s left`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Frame} frame
 * @param {Place} base
 * @param {string} colour
 */
function drawBase({ ctx, camera, thumbnail }, base, colour) {
  const { x, y } = camera.toScreen(base);
  ctx.save();
  ctx.translate(x, y);
  ctx.beginPath();
  ctx.arc(0, 0, RADIUS * camera.scale, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: colour, globalAlpha: 0.1 }).fill();
  Object.assign(ctx, { strokeStyle: colour, globalAlpha: 0.6, lineWidth: 1.25 }).stroke();
  if (!thumbnail) ctx.fill(FLAG);
  ctx.restore();
}

/**
 * @param {Battle} battle
 * @returns {Layer}
 */
export function basesLayer(battle) {
  const bases = battle.session.replay.map?.bases ?? [];

  /** @param {Frame} frame */
  function draw(frame) {
    const { ctx, camera, t, thumbnail } = frame;
    for (const base of bases) drawBase(frame, base, battle.teamColour(base.team));

    capturesAt(battle, t).forEach((capture, i) => {
      const base = baseOf(bases, capture);
      const colour = battle.rivalColour(capture.team);
      if (base) {
        const { x, y } = camera.toScreen(base);
        const turn = Math.min(1, (capture.amount ?? 0) / 100);
        ctx.beginPath();
        ctx.arc(x, y, RADIUS * camera.scale, -Math.PI / 2, (2 * turn - 0.5) * Math.PI);
        Object.assign(ctx, { strokeStyle: colour, lineWidth: thumbnail ? 2 : 4, lineCap: "round" }).stroke();
      }
      if (!thumbnail) drawBanner(frame, capture, colour, 38 + 30 * i);
    });
  }

  return { id: "bases", title: "Bases", thumbnail: true, draw };
}

/**
 * The bar stands at the top of the view as in the game, so it shows wherever the camera is.
 * @param {Frame} frame
 * @param {GameEvent} capture
 * @param {string} colour
 * @param {number} y
 */
function drawBanner({ ctx, camera }, capture, colour, y) {
  const [width, middle] = [250, camera.width / 2];
  const left = middle - width / 2;
  Object.assign(ctx, { fillStyle: "#0d1014d9" }).fillRect(left, y - 12, width, 26);
  Object.assign(ctx, { fillStyle: colour }).fillRect(left, y + 11, width * Math.min(1, (capture.amount ?? 0) / 100), 3);
  stamp(ctx, lettering(`Capture ${progress(capture)}`, colour), middle, y);
}
