import { drawBuilding, riseOf } from "./buildings.js";
import { EXPLORED, IN_SIGHT } from "./fog.js";
import { place, sprite } from "./symbols.js";
import { TILT } from "./tiles.js";

/** @import { Point } from "../../../common/types.js" */
/** @import { Body, Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Kind, Match } from "../match.js" */
/** @import { Fog } from "./fog.js" */

/**
 * An entity in view, in pixels. A building's radius is half the width of its footprint.
 * @typedef {{ body: Body, kind: Kind, x: number, y: number, radius: number }} Figure
 */

/** With more than these in view, symbols give way to plain marks, as on the game's minimap. */
const MOST_UNITS = 700;
const MOST_BUILDINGS = 300;
const PICK_PIXELS = 6;

/** Units, buildings and projectiles. */
export class Forces {
  /** @type {Figure[]} what the last frame showed, for the layers above and the pointer */
  units = [];
  /** @type {Figure[]} */
  buildings = [];
  #match;
  #fog;

  /**
   * @param {Match} match
   * @param {Fog} fog
   */
  constructor(match, fog) {
    this.#match = match;
    this.#fog = fog;
    /** @type {Layer} */
    this.layer = { id: "forces", thumbnail: true, draw: (frame) => this.#draw(frame) };
  }

  /** @param {number | null} id */
  figureOf(id) {
    if (id == null) return undefined;
    const has = (/** @type {Figure} */ { body }) => body.id === id;
    return this.units.find(has) ?? this.buildings.find(has);
  }

  /** @param {Point} pixel */
  pick({ x, y }) {
    let nearest = { id: /** @type {number | null} */ (null), gap: PICK_PIXELS };
    for (const unit of this.units) {
      const gap = Math.hypot(unit.x - x, unit.y - y) - unit.radius;
      if (gap < nearest.gap && unit.body.alive) nearest = { id: unit.body.id, gap };
    }
    if (nearest.gap <= 1) return nearest.id;
    const under = this.buildings.findLast((building) =>
      [0, riseOf(building)].some(
        (rise) => Math.abs(building.x - x) + Math.abs(building.y - rise - y) / TILT <= building.radius,
      ),
    );
    return under?.body.id ?? nearest.id;
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const { units, buildings, missiles } = this.#inView(frame);
    if (!frame.thumbnail) Object.assign(this, { units, buildings });
    const { ctx, camera, thumbnail } = frame;
    if (thumbnail || buildings.length > MOST_BUILDINGS) this.#drawFootprints(frame, buildings);
    else this.#drawBlocks(ctx, buildings);
    if (thumbnail || units.length > MOST_UNITS)
      this.#drawDots(ctx, units, thumbnail ? 2 : Math.max(3, camera.scale * 0.6));
    else this.#drawSymbols(ctx, units);
    ctx.fillStyle = "#fff6dc";
    const side = Math.min(3, Math.max(1.2, camera.scale / 6));
    for (const { x, y } of missiles) ctx.fillRect(x - side / 2, y - side / 2, side, side);
  }

  /** @param {Frame} frame */
  #inView({ camera, entities, thumbnail }) {
    /** @type {Record<"units" | "buildings" | "missiles", Figure[]>} */
    const found = { units: [], buildings: [], missiles: [] };
    const { width, height, scale } = camera;
    const { a, b, c, d, e, f } = camera.matrix;
    const unitRadius = Math.min(11, 2.6 + scale * 0.26);
    const fog = !thumbnail && this.#fog.active ? this.#fog : null;
    for (const body of entities.values()) {
      const { pose } = body;
      if (!pose) continue;
      const kind = this.#match.kind(body.type);
      const isBuilding = kind.class === "building";
      const radius = isBuilding ? Math.max(2, kind.size * scale) : unitRadius;
      const x = a * pose.x + c * pose.y + e;
      const y = b * pose.x + d * pose.y + f;
      if (x < -radius || y < -radius || x > width + radius || y > height + 2 * radius) continue;
      if (fog && body.owner !== this.#match.viewpoint && fog.at(pose.x, pose.y) < (isBuilding ? EXPLORED : IN_SIGHT))
        continue;
      const figure = { body, kind, x, y, radius };
      if (isBuilding) found.buildings.push(figure);
      else if (kind.class === "projectile") found.missiles.push(figure);
      else found.units.push(figure);
    }
    return found;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Figure[]} buildings
   */
  #drawBlocks(ctx, buildings) {
    Object.assign(ctx, { lineWidth: 1, lineJoin: "round" });
    buildings.sort((a, b) => Number(b.kind.flat) - Number(a.kind.flat) || a.y - b.y || a.body.id - b.body.id);
    for (const building of buildings) {
      const { pose, owner } = building.body;
      ctx.globalAlpha = pose && this.#fog.at(pose.x, pose.y) < IN_SIGHT ? 0.45 : 1;
      drawBuilding(ctx, building, this.#match.colour(owner));
    }
    ctx.globalAlpha = 1;
  }

  /**
   * @param {Frame} frame
   * @param {Figure[]} buildings
   */
  #drawFootprints({ ctx, camera }, buildings) {
    ctx.save();
    camera.transform(ctx);
    for (const [owner, owned] of Map.groupBy(buildings, ({ body }) => body.owner)) {
      ctx.fillStyle = this.#match.colour(owner);
      for (const { body, kind } of owned) {
        if (!body.pose || !body.alive) continue;
        const side = kind.size * 0.92;
        ctx.globalAlpha = kind.flat || !body.built ? 0.25 : 0.7;
        ctx.fillRect(body.pose.x - side / 2, body.pose.y - side / 2, side, side);
      }
    }
    ctx.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Figure[]} units
   * @param {number} side
   */
  #drawDots(ctx, units, side) {
    const pixels = Math.round(side);
    for (const [owner, owned] of Map.groupBy(units, ({ body }) => body.owner)) {
      ctx.fillStyle = this.#match.ink(owner);
      for (const { body, x, y } of owned) {
        if (body.alive) ctx.fillRect(Math.round(x - pixels / 2), Math.round(y - pixels / 2), pixels, pixels);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Figure[]} units
   */
  #drawSymbols(ctx, units) {
    /** @type {Map<number | undefined, Record<string, import("./symbols.js").Sprite>>} */
    const byOwner = new Map();
    units.sort((a, b) => Number(a.body.alive) - Number(b.body.alive) || a.y - b.y || a.body.id - b.body.id);
    for (const { body, kind, x, y, radius } of units) {
      const sprites = byOwner.get(body.owner) ?? {};
      byOwner.set(body.owner, sprites);
      const shape =
        !body.owner || kind.resource || kind.class !== "unit" ? "animal" : kind.civilian ? "civilian" : "soldier";
      ctx.globalAlpha = body.alive ? 1 : 0.25;
      place(ctx, (sprites[shape] ??= sprite(shape, this.#match.colour(body.owner), radius)), x, y);
    }
    ctx.globalAlpha = 1;
  }
}
