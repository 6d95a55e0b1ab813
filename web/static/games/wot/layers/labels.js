import { lettering, stamp } from "../../../viewer/map/text.js";
import { minutes } from "../../../viewer/state/clock.js";
import { faintness, isLost, isWreck, markerSize, markersIn } from "./tanks.js";

/** @import { Body, Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Lettering } from "../../../viewer/map/text.js" */
/** @import { Battle } from "../battle.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box around its centre */

const BAR = { width: 20, height: 3, above: 15 };
/** Where a label may stand, by preference: under, right of, left of and over its tank. */
const SIDES = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/**
 * @param {Box} a
 * @param {Box} b
 */
const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * How long a tank has been out of sight.
 * @param {Body} body
 * @param {number} t
 */
export function lostFor({ sight_since }, t) {
  const seconds = Math.max(0, t - (sight_since ?? t));
  return seconds < 60 ? `${Math.floor(seconds)} s` : minutes(seconds);
}

/**
 * @param {Battle} battle
 * @param {Frame} frame
 */
function drawHealth(battle, frame) {
  const { ctx } = frame;
  const size = markerSize(frame);
  const width = Math.round(BAR.width * Math.min(size, 1.8));
  for (const { body, x, y } of markersIn(frame)) {
    if (isWreck(body) || isLost(body) || body.hp == null || !body.max_hp) continue;
    const [left, top] = [Math.round(x - width / 2), Math.round(y - BAR.above * size - BAR.height)];
    ctx.fillStyle = "#0a0d11d9";
    ctx.fillRect(left - 1, top - 1, width + 2, BAR.height + 2);
    ctx.fillStyle = battle.colour(body.id);
    ctx.fillRect(left, top, Math.ceil(width * Math.min(1, body.hp / body.max_hp)), BAR.height);
  }
}

/**
 * @param {Battle} battle
 * @returns {Layer[]}
 */
export function labelLayers(battle) {
  const { session } = battle;
  /** @type {Map<number, typeof SIDES[0]>} A label keeps to its side while it can, or it would flit about. */
  const lastSides = new Map();

  /**
   * The most important get their labels first.
   * @param {Body} body
   */
  function rank(body) {
    if (body.id === session.selected) return 0;
    if (isWreck(body)) return 4;
    if (body.id === session.replay.recorder) return 1;
    return isLost(body) ? 3 : 2;
  }

  /** @param {Frame} frame */
  function drawLabels(frame) {
    const { ctx, t, camera } = frame;
    const [vehicles, drivers, lost, wrecks] = ["vehicles", "drivers", "lost", "wrecks"].map((id) => session.shows(id));
    const reach = 11 * markerSize(frame);
    const size = camera.scale > 0.8 ? 12 : 10.5;
    const leading = size + 1.5;
    const isLabelled = (/** @type {Body} */ body) =>
      isWreck(body) ? wrecks && (body.id === session.selected || camera.scale > 2) : lost || !isLost(body);
    const markers = markersIn(frame).filter(({ body }) => isLabelled(body));
    /** @type {Box[]} */
    const taken = markers.map(({ x, y }) => ({ x, y: y - 0.2 * reach, width: 1.5 * reach, height: 2 * reach }));
    const isInside = (/** @type {Box} */ { x, y, width, height }) =>
      Math.min(x, camera.width - x) > width / 2 && Math.min(y, camera.height - y) > height / 2;
    const isFree = (/** @type {Box} */ box) => isInside(box) && !taken.some((other) => overlap(box, other));
    if (!session.playback.playing) lastSides.clear();

    for (const { body, x, y } of markers.sort((a, b) => rank(a.body) - rank(b.body))) {
      const colour = battle.colour(body.id);
      /** @type {Lettering[]} */
      const lines = [];
      if (vehicles) lines.push(lettering(battle.vehicle(body.id), colour, size));
      if (drivers) lines.push(lettering(battle.driver(body.id), vehicles ? "#e4e8ee" : colour, size));
      if (isLost(body)) lines.push(lettering(`${lostFor(body, t)} ago`, "#e4e8ee", size - 1));
      if (lines.length === 0) continue;

      const [width, height] = [Math.max(...lines.map((line) => line.width)) - 3, leading * lines.length];
      const boxAt = (/** @type {typeof SIDES[0]} */ side) => {
        const gap = side.y < 0 ? 1.4 * reach + 4 : (body.id === session.selected ? 1.4 : 1) * reach + 1;
        return { x: x + side.x * (gap + width / 2), y: y + side.y * (gap + height / 2), width, height };
      };
      const free = [lastSides.get(body.id) ?? SIDES[0], ...SIDES].find((side) => isFree(boxAt(side)));
      const side = free ?? (rank(body) < 2 ? SIDES[0] : null);
      if (!side) continue;

      const box = boxAt(side);
      lastSides.set(body.id, side);
      taken.push(box);
      ctx.globalAlpha = isWreck(body) ? 0.55 : isLost(body) ? faintness(body, t) + 0.15 : 1;
      lines.forEach((line, i) => stamp(ctx, line, box.x, box.y + leading * (i - (lines.length - 1) / 2)));
    }
  }

  return [
    { id: "health", title: "Health bars", draw: (frame) => drawHealth(battle, frame) },
    { id: "vehicles", title: "Tank names" },
    { id: "drivers", title: "Player names", off: true },
    { id: "labels", draw: drawLabels },
  ];
}
