import { get } from "../../../common/api.js";
import { isLost, isWreck } from "./tanks.js";

/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */

/** @typedef {[t: number, x: number, y: number]} Footprint */

const SECONDS = 20;
const SAMPLE = 0.5;
/** A trail fades in this many steps, each a single stroke. */
const SHADES = 4;
/** Two positions further apart than both of these have a time out of sight between them. */
const GAP = { seconds: 3, metres: 15 };

/**
 * Where each tank in sight came from. Playing extends the trails, and after a seek the server refills them.
 * @param {Battle} battle
 * @returns {Layer}
 */
export function trailsLayer(battle) {
  const { session } = battle;
  /** @type {Map<number, Footprint[]>} */
  let trails = new Map();
  /** The time up to which the trails are whole. */
  let until = -Infinity;
  let fetching = false;
  let stale = true;

  async function refill() {
    [fetching, stale] = [true, false];
    const { t } = session.world;
    const answer = await get(`${session.path}/trails`, { t: t.toFixed(3), seconds: SECONDS }).catch(() => null);
    trails = new Map(Object.entries(answer?.trails ?? {}).map(([id, points]) => [Number(id), points]));
    [fetching, until] = [false, t];
    session.redraw();
  }
  session.on(["jump", "settings"], () => (stale = true));

  /** @param {Frame} frame */
  function extend({ entities, t }) {
    if (stale || fetching || t < until + SAMPLE) return;
    until = t;
    for (const body of entities.values()) {
      if (!body.pose || isLost(body) || isWreck(body)) continue;
      const kept = (trails.get(body.id) ?? []).filter(([time]) => time > t - SECONDS);
      trails.set(body.id, [...kept, [t, body.pose.x, body.pose.y]]);
    }
  }

  /** @param {Frame} frame */
  function draw(frame) {
    const { ctx, camera, entities, t } = frame;
    if (stale && !fetching && entities.size > 0) refill();
    extend(frame);
    Object.assign(ctx, { lineWidth: 1.75, lineJoin: "round" });
    for (const [id, points] of trails) {
      const body = entities.get(id);
      if (!body?.pose || isLost(body) || isWreck(body)) continue;
      // A trail starts at the last sighting, so it never joins two.
      const oldest = Math.max(t - SECONDS, body.sight_since ?? -Infinity);
      const recent = points.filter(([time]) => time >= oldest && time <= t);
      if (t < until + GAP.seconds) recent.push([t, body.pose.x, body.pose.y]);
      ctx.strokeStyle = battle.colour(id);
      for (let shade = 1, i = 0; shade <= SHADES; shade++) {
        const last = t - SECONDS * (1 - shade / SHADES);
        ctx.beginPath();
        for (i = Math.max(0, i - 1); i < recent.length && recent[i][0] <= last; i++) {
          const [, x, y] = recent[i];
          ctx.lineTo(camera.screenX(x, y), camera.screenY(x, y));
        }
        ctx.globalAlpha = (0.5 * shade) / SHADES;
        ctx.stroke();
      }
    }
  }

  return { id: "trails", title: "Trails", draw };
}

/**
 * Leaves out the points that add little to a line.
 * @param {{ t: number, x: number, y: number }[]} points
 */
function thinned(points) {
  /** @type {{ t: number, x: number, y: number, joined: boolean }[]} */
  const kept = [];
  points.forEach(({ t, x, y }, i) => {
    const last = kept.at(-1);
    const metres = last ? Math.hypot(x - last.x, y - last.y) : Infinity;
    const joined = last != null && (t - points[i - 1].t < GAP.seconds || metres < GAP.metres);
    if (metres >= 2) kept.push({ t, x, y, joined });
  });
  return kept;
}

/**
 * The whole way of the selected tank: solid behind it, and dotted where it has yet to go.
 * @param {Battle} battle
 * @returns {Layer}
 */
export function routeLayer(battle) {
  const { session } = battle;
  /** @type {Map<number, ReturnType<typeof thinned>>} */
  const routes = new Map();

  /** @param {number} id */
  async function load(id) {
    routes.set(id, []);
    const track = await get(`${session.path}/tracks/${id}`).catch(() => null);
    if (!track) return routes.delete(id);
    routes.set(id, thinned(track.points));
    session.redraw();
  }

  /** @param {Frame} frame */
  function draw({ ctx, camera, t, entities }) {
    const id = session.selected;
    if (id == null || !entities.get(id)) return;
    if (!routes.has(id) && session.playback.connection === "open") load(id);
    const [behind, ahead] = [new Path2D(), new Path2D()];
    for (const point of routes.get(id) ?? []) {
      const path = point.t <= t ? behind : ahead;
      const { x, y } = camera.toScreen(point);
      if (point.joined) path.lineTo(x, y);
      else path.moveTo(x, y);
    }
    Object.assign(ctx, { strokeStyle: "#ffffff", lineWidth: 1.5, lineJoin: "round", globalAlpha: 0.6 }).stroke(behind);
    ctx.setLineDash([2, 4]);
    Object.assign(ctx, { globalAlpha: 0.4 }).stroke(ahead);
  }

  return { id: "route", title: "Selected route", draw };
}
