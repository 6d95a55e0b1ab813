import { lettering, stamp } from "../../../viewer/map/text.js";
import { token } from "../../../viewer/widgets/canvas.js";
import { diamond, riseOf } from "./buildings.js";
import { TILT } from "./tiles.js";

/** @import { Layer } from "../../../viewer/contracts.js" */
/** @import { Match } from "../match.js" */
/** @import { Figure, Forces } from "./forces.js" */

/** The camera's scales from which each is legible. */
const SCALES = { bars: 5, buildingNames: 6.5, unitNames: 10 };
const MOST_BARS = 600;
const MOST_NAMES = 80;
/** Of like things within this many pixels, only one is named. */
const CROWD = 110;

/**
 * A bar over whatever is hurt.
 * @param {Match} match
 * @param {Forces} forces
 * @returns {Layer}
 */
export function healthLayer({ session }, forces) {
  return {
    id: "health",
    title: "Health bars",
    draw({ ctx, camera }) {
      if (camera.scale < SCALES.bars) return;
      const isHurt = (/** @type {Figure} */ { body }) => body.alive && (body.hp ?? 0) < (body.max_hp ?? 0);
      const hurt = [...forces.buildings.filter(isHurt), ...forces.units.filter(isHurt)];
      for (const figure of hurt.slice(0, MOST_BARS)) drawHealth(ctx, figure, session.settings.colourBlind);
    },
  };
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @param {boolean} plain without the hues that tell little health from much
 */
function drawHealth(ctx, figure, plain) {
  const { body, x, radius } = figure;
  if (body.hp == null || !body.max_hp) return;
  const share = Math.max(0, Math.min(body.hp / body.max_hp, 1));
  const width = Math.round(Math.max(10, Math.min(radius * 2, 40)));
  const [left, top] = [Math.round(x - width / 2), Math.round(topOf(figure) - 5)];
  ctx.fillStyle = "#080a0dcc";
  ctx.fillRect(left - 1, top - 1, width + 2, 4);
  ctx.fillStyle = token(plain || body.built === false ? "text" : share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad");
  ctx.fillRect(left, top, Math.ceil(width * share), 2);
}

/** @param {Figure} figure */
function topOf(figure) {
  if (figure.kind.class !== "building") return figure.y - figure.radius;
  // Over the middle of the roof, a bar cannot be taken for a neighbour's.
  return figure.y - riseOf(figure) - Math.min(8, figure.radius * TILT);
}

/**
 * Names where there is room: large buildings first, then one for each group of like units.
 * @param {Match} match
 * @param {Forces} forces
 * @returns {Layer}
 */
export function namesLayer(match, forces) {
  return {
    id: "names",
    title: "Names, when zoomed in",
    draw({ ctx, camera }) {
      if (camera.scale < SCALES.buildingNames) return;
      const close = camera.scale >= SCALES.unitNames;
      const buildings = forces.buildings.filter(({ kind }) => !kind.flat && (close || kind.size >= 3));
      // An order that does not depend on position keeps a name on the same unit as it moves.
      const candidates = [...buildings, ...(close ? forces.units : [])]
        .filter(({ body }) => body.alive && body.id !== match.session.selected)
        .sort((a, b) => b.kind.size - a.kind.size || a.body.id - b.body.id);
      /** @type {{ name: string, owner?: number, x: number, y: number, width: number }[]} */
      const placed = [];
      for (const figure of candidates) {
        const { body, kind, x } = figure;
        const isBuilding = kind.class === "building";
        const y = isBuilding ? figure.y - riseOf(figure) : figure.y + figure.radius + 8;
        const isRepeat = (/** @type {(typeof placed)[0]} */ other) =>
          other.name === kind.name && other.owner === body.owner && Math.hypot(other.x - x, other.y - y) < CROWD;
        if (placed.some(isRepeat)) continue;
        const text = lettering(
          kind.name,
          isBuilding ? token("text") : match.ink(body.owner),
          close && isBuilding ? 11 : 10,
        );
        if (
          placed.some((other) => Math.abs(other.y - y) < 13 && Math.abs(other.x - x) < (other.width + text.width) / 2)
        )
          continue;
        stamp(ctx, text, x, y);
        if (placed.push({ name: kind.name, owner: body.owner, x, y, width: text.width }) === MOST_NAMES) break;
      }
    },
  };
}

/**
 * @param {Match} match
 * @param {Forces} forces
 * @returns {Layer}
 */
export function selectionLayer({ session }, forces) {
  return {
    id: "selection",
    draw({ ctx, hovered }) {
      for (const id of new Set([hovered, session.selected])) {
        const figure = forces.figureOf(id);
        if (!figure) continue;
        const { x, y, radius, kind, body } = figure;
        ctx.beginPath();
        if (kind.class === "building") diamond(ctx, x, y - riseOf(figure), radius + 2);
        else ctx.arc(x, y, radius + 3, 0, 2 * Math.PI);
        Object.assign(ctx, { strokeStyle: id === session.selected ? "#fff" : "#fff9", lineWidth: 1.5 });
        ctx.stroke();
        if (id !== session.selected) continue;
        if (body.alive) drawHealth(ctx, figure, session.settings.colourBlind);
        stamp(ctx, lettering(kind.name, "#fff"), x, topOf(figure) - 14);
      }
    },
  };
}
