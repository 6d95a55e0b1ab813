import { drawBuilding, roofHeight } from "./buildings.js";
import { EXPLORED, IN_SIGHT } from "./fog.js";
import { drawSprite, sprite } from "./symbols.js";
import { TILE_ASPECT } from "./tiles.js";

/** @import { Point } from "../../../common/types.js" */
/** @import { Frame, Layer, PosedEntity } from "../../../viewer/contracts.js" */
/** @import { Kind, Match } from "../match.js" */
/** @import { Fog } from "./fog.js" */

/**
 * An entity in view, in pixels. A building's radius is half the width of its footprint.
 * @typedef {{ entity: PosedEntity, kind: Kind, x: number, y: number, radius: number }} Marker
 */

/** With more than this many in view, plain marks replace the symbols, as on the game's minimap. */
const MAX_UNITS = 700;
const MAX_BUILDINGS = 300;
const PICK_PIXELS = 6;

/** Units, buildings and projectiles. */
export class EntityMarkers {
  /** @type {Marker[]} what the last frame showed, for the layers above and the pointer */
  units = [];
  /** @type {Marker[]} */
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
  markerOf(id) {
    if (id == null) return undefined;
    const has = (/** @type {Marker} */ { entity }) => entity.id === id;
    return this.units.find(has) ?? this.buildings.find(has);
  }

  /** @param {Point} pixel */
  pick({ x, y }) {
    let nearest = { id: /** @type {number | null} */ (null), gap: PICK_PIXELS };
    for (const unit of this.units) {
      const gap = Math.hypot(unit.x - x, unit.y - y) - unit.radius;
      if (gap < nearest.gap && unit.entity.alive) nearest = { id: unit.entity.id, gap };
    }
    if (nearest.gap <= 1) return nearest.id;
    const under = this.buildings.findLast((building) =>
      [0, roofHeight(building)].some(
        (height) => Math.abs(building.x - x) + Math.abs(building.y - height - y) / TILE_ASPECT <= building.radius,
      ),
    );
    return under?.entity.id ?? nearest.id;
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const { units, buildings, projectiles, remains } = this.#inView(frame);
    if (!frame.thumbnail) Object.assign(this, { units, buildings });
    const { ctx, camera, thumbnail } = frame;
    ctx.fillStyle = "#14120f66";
    for (const { x, y, radius } of remains) ctx.fillRect(x - radius / 2, y - radius / 4, radius, radius / 2);
    if (thumbnail || buildings.length > MAX_BUILDINGS) this.#drawFootprints(frame, buildings);
    else this.#drawBlocks(ctx, buildings);
    if (thumbnail || units.length > MAX_UNITS)
      this.#drawDots(ctx, units, thumbnail ? 2 : Math.max(3, camera.scale * 0.6));
    else this.#drawSymbols(ctx, units);
    ctx.fillStyle = "#fff6dc";
    const side = Math.min(3, Math.max(1.2, camera.scale / 6));
    for (const { x, y } of projectiles) ctx.fillRect(x - side / 2, y - side / 2, side, side);
  }

  /** @param {Frame} frame */
  #inView({ camera, entities, t, thumbnail }) {
    /** @type {Record<"units" | "buildings" | "projectiles" | "remains", Marker[]>} */
    const found = { units: [], buildings: [], projectiles: [], remains: [] };
    const { width, height, scale } = camera;
    const { a, b, c, d, e, f } = camera.matrix;
    const unitRadius = Math.min(11, 2.6 + scale * 0.26);
    const fog = !thumbnail && this.#fog.active ? this.#fog : null;
    for (const entity of (fog?.asLastSeen(entities, t) ?? entities).values()) {
      const { pose } = entity;
      if (!pose) continue;
      const kind = this.#match.kind(entity.type);
      const isBuilding = kind.class === "building";
      const radius = isBuilding ? Math.max(2, kind.size * scale) : unitRadius;
      const x = a * pose.x + c * pose.y + e;
      const y = b * pose.x + d * pose.y + f;
      if (x < -radius || y < -radius || x > width + radius || y > height + 2 * radius) continue;
      if (
        fog &&
        entity.owner !== this.#match.session.viewpoint &&
        fog.at(pose.x, pose.y) < (isBuilding ? EXPLORED : IN_SIGHT)
      )
        continue;
      const marker = { entity, kind, x, y, radius };
      if (isBuilding) found.buildings.push(marker);
      else if (kind.class === "projectile") found.projectiles.push(marker);
      else if (kind.class === "unit") found.units.push(marker);
      else found.remains.push(marker);
    }
    return found;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Marker[]} buildings
   */
  #drawBlocks(ctx, buildings) {
    Object.assign(ctx, { lineWidth: 1, lineJoin: "round" });
    buildings.sort((a, b) => Number(b.kind.flat) - Number(a.kind.flat) || a.y - b.y || a.entity.id - b.entity.id);
    for (const building of buildings) {
      const { pose, owner } = building.entity;
      ctx.globalAlpha = pose && this.#fog.at(pose.x, pose.y) < IN_SIGHT ? 0.45 : 1;
      drawBuilding(ctx, building, this.#match.colour(owner));
    }
    ctx.globalAlpha = 1;
  }

  /**
   * @param {Frame} frame
   * @param {Marker[]} buildings
   */
  #drawFootprints({ ctx, camera }, buildings) {
    ctx.save();
    camera.transform(ctx);
    for (const [owner, owned] of Map.groupBy(buildings, ({ entity }) => entity.owner)) {
      ctx.fillStyle = this.#match.colour(owner);
      for (const { entity, kind } of owned) {
        if (!entity.pose || !entity.alive) continue;
        const side = kind.size * 0.92;
        ctx.globalAlpha = kind.flat || !entity.built ? 0.25 : 0.7;
        ctx.fillRect(entity.pose.x - side / 2, entity.pose.y - side / 2, side, side);
      }
    }
    ctx.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Marker[]} units
   * @param {number} side
   */
  #drawDots(ctx, units, side) {
    const pixels = Math.round(side);
    for (const [owner, owned] of Map.groupBy(units, ({ entity }) => entity.owner)) {
      ctx.fillStyle = this.#match.textColour(owner);
      for (const { entity, x, y } of owned) {
        if (entity.alive) ctx.fillRect(Math.round(x - pixels / 2), Math.round(y - pixels / 2), pixels, pixels);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Marker[]} units
   */
  #drawSymbols(ctx, units) {
    /** @type {Map<number | undefined, Record<string, import("./symbols.js").Sprite>>} */
    const byOwner = new Map();
    units.sort((a, b) => Number(a.entity.alive) - Number(b.entity.alive) || a.y - b.y || a.entity.id - b.entity.id);
    for (const { entity, kind, x, y, radius } of units) {
      const sprites = byOwner.get(entity.owner) ?? {};
      byOwner.set(entity.owner, sprites);
      const isAnimal = !entity.owner || kind.resource || kind.look === "animal";
      const shape = isAnimal ? "animal" : kind.look === "civilian" ? "civilian" : "soldier";
      ctx.globalAlpha = entity.alive ? 1 : 0.25;
      drawSprite(ctx, (sprites[shape] ??= sprite(shape, this.#match.colour(entity.owner), radius)), x, y);
    }
    ctx.globalAlpha = 1;
  }
}
