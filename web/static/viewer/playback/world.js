/** @import { Entity } from "../../common/types.js" */
/** @import { Pose, PosedEntity } from "../contracts.js" */
/** @import { Delta } from "./socket.js" */

/**
 * A change that has arrived ahead of the playhead.
 * @typedef {object} BufferedChange
 * @property {Entity | null} patch null when the entity goes
 * @property {number} due when it happens
 * @property {number} receivedAt the playhead when it arrived; interpolating from an earlier time would cause a jump
 * @property {number} span the seconds that its delta covers
 */

// An entity that stood still starts to move at most this long before its next update.
const MAX_MOVE_SECONDS = 0.6;
const MAX_FAR_MOVE_SECONDS = 2.5;
const MAX_TURN_SECONDS = 0.1;

/**
 * @param {Entity} entity
 * @returns {Pose | null}
 */
function poseOf({ x, y, heading, turret }) {
  return x == null || y == null ? null : { x, y, heading, turret };
}

/**
 * How much of the time from `from` to `to` has passed at t.
 * @param {number} t
 * @param {number} from
 * @param {number} to
 */
const progress = (t, from, to) => (t <= from ? 0 : (t - from) / (to - from));

/** The entities at one time, and the buffered changes after it. */
export class World {
  t = 0;
  /** False until the first seek is answered. */
  loaded = false;
  /** The time up to which changes have arrived. */
  bufferedUntil = 0;
  /** @type {Map<number, PosedEntity>} */
  entities = new Map();
  /** @type {Map<number, BufferedChange[]>} */
  #buffered = new Map();

  /**
   * @param {number} t
   * @param {Entity[]} entities which it keeps
   */
  reset(t, entities) {
    this.t = this.bufferedUntil = t;
    this.loaded = true;
    this.#buffered.clear();
    this.entities = new Map();
    for (const entity of entities) this.entities.set(entity.id, Object.assign(entity, { pose: poseOf(entity) }));
  }

  /** @param {Delta} delta */
  receive({ t, set, gone }) {
    const [receivedAt, span] = [this.t, t - this.bufferedUntil];
    for (const patch of set) {
      const due = Math.max(patch.moved_at ?? t, patch.sight_since ?? -Infinity);
      this.#buffer(patch.id, { patch, due, receivedAt, span });
    }
    for (const id of gone) this.#buffer(id, { patch: null, due: t, receivedAt, span });
    this.bufferedUntil = t;
  }

  /** @param {number} t no later than `bufferedUntil` */
  advance(t) {
    this.t = t;
    for (const [id, steps] of this.#buffered) {
      while (steps.length > 0 && steps[0].due <= t)
        this.#apply(id, /** @type {BufferedChange} */ (steps.shift()).patch);
      const entity = this.entities.get(id);
      if (steps.length === 0) this.#buffered.delete(id);
      else if (entity?.pose && entity.visible !== false) this.#interpolate(entity, entity.pose, steps);
    }
  }

  /**
   * @param {number} id
   * @param {BufferedChange} step
   */
  #buffer(id, step) {
    const steps = this.#buffered.get(id);
    if (steps) steps.push(step);
    else this.#buffered.set(id, [step]);
  }

  /**
   * @param {number} id
   * @param {Entity | null} patch
   */
  #apply(id, patch) {
    if (!patch) {
      this.entities.delete(id);
      return;
    }
    /** @type {PosedEntity & Record<string, unknown>} */
    const entity = this.entities.get(id) ?? { id, pose: null };
    for (const field in patch) entity[field] = patch[/** @type {keyof Entity} */ (field)] ?? undefined;
    entity.pose = poseOf(entity);
    this.entities.set(id, entity);
  }

  /**
   * Moves a pose towards the entity's next position, but never across a change of visibility.
   * @param {PosedEntity} entity
   * @param {Pose} pose
   * @param {BufferedChange[]} steps
   */
  #interpolate(entity, pose, steps) {
    const { x = 0, y = 0, moved_at = -Infinity } = entity;
    for (const { patch, due, receivedAt, span } of steps) {
      if (!patch || patch.sight_since != null) break;
      if (patch.moved_at == null) continue;
      const longest = Math.max(span, entity.far || patch.far ? MAX_FAR_MOVE_SECONDS : MAX_MOVE_SECONDS);
      const part = progress(this.t, Math.max(moved_at, due - longest, receivedAt), due);
      pose.x = x + ((patch.x ?? x) - x) * part;
      pose.y = y + ((patch.y ?? y) - y) * part;
      break;
    }
    if (entity.heading != null) pose.heading = this.#interpolateAngle(entity.heading, "heading", steps);
    if (entity.turret != null) pose.turret = this.#interpolateAngle(entity.turret, "turret", steps);
  }

  /**
   * @param {number} angle
   * @param {"heading" | "turret"} field
   * @param {BufferedChange[]} steps
   */
  #interpolateAngle(angle, field, steps) {
    for (const { patch, due, receivedAt, span } of steps) {
      const from = Math.max(due - Math.max(span, MAX_TURN_SECONDS), receivedAt);
      if (!patch || patch.sight_since != null || from > this.t) break;
      const next = patch[field];
      if (next == null) continue;
      const shortest = Math.atan2(Math.sin(next - angle), Math.cos(next - angle));
      return angle + shortest * progress(this.t, from, due);
    }
    return angle;
  }
}
