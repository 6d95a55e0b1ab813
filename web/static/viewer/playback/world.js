/** @import { Entity } from "../../common/types.js" */
/** @import { Body, Pose } from "../contracts.js" */
/** @import { Delta } from "./stream.js" */

/**
 * A change that has arrived ahead of the playhead.
 * @typedef {object} Step
 * @property {Entity | null} patch null when the entity goes
 * @property {number} due when it happens
 * @property {number} known the playhead when it arrived; a glide that began earlier would start with a jump
 * @property {number} span the seconds that its delta covers
 */

// A thing that stood still sets off no earlier than this before its next report.
const NEAR_GLIDE = 0.6;
const FAR_GLIDE = 2.5;
const TURN = 0.1;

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
const share = (t, from, to) => (t <= from ? 0 : (t - from) / (to - from));

/** The entities at one time, and the changes that are known to come. */
export class World {
  t = 0;
  /** The time up to which changes have arrived. */
  horizon = 0;
  /** @type {Map<number, Body>} */
  entities = new Map();
  /** @type {Map<number, Step[]>} */
  #ahead = new Map();

  /**
   * @param {number} t
   * @param {Entity[]} entities which it keeps
   */
  reset(t, entities) {
    this.t = this.horizon = t;
    this.#ahead.clear();
    this.entities = new Map();
    for (const entity of entities) this.entities.set(entity.id, Object.assign(entity, { pose: poseOf(entity) }));
  }

  /** @param {Delta} delta */
  receive({ t, set, gone }) {
    const [known, span] = [this.t, t - this.horizon];
    for (const patch of set) {
      const due = Math.max(patch.moved_at ?? t, patch.sight_since ?? -Infinity);
      this.#expect(patch.id, { patch, due, known, span });
    }
    for (const id of gone) this.#expect(id, { patch: null, due: t, known, span });
    this.horizon = t;
  }

  /** @param {number} t no later than the horizon */
  advance(t) {
    this.t = t;
    for (const [id, steps] of this.#ahead) {
      while (steps.length > 0 && steps[0].due <= t) this.#apply(id, /** @type {Step} */ (steps.shift()).patch);
      const body = this.entities.get(id);
      if (steps.length === 0) this.#ahead.delete(id);
      else if (body?.pose && body.visible !== false) this.#glide(body, body.pose, steps);
    }
  }

  /**
   * @param {number} id
   * @param {Step} step
   */
  #expect(id, step) {
    const steps = this.#ahead.get(id);
    if (steps) steps.push(step);
    else this.#ahead.set(id, [step]);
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
    /** @type {Body & Record<string, unknown>} */
    const body = this.entities.get(id) ?? { id, pose: null };
    for (const field in patch) body[field] = patch[/** @type {keyof Entity} */ (field)] ?? undefined;
    body.pose = poseOf(body);
    this.entities.set(id, body);
  }

  /**
   * Moves a pose towards the body's next report, but never across a change of sight.
   * @param {Body} body
   * @param {Pose} pose
   * @param {Step[]} steps
   */
  #glide(body, pose, steps) {
    const { x = 0, y = 0, moved_at = -Infinity } = body;
    for (const { patch, due, known, span } of steps) {
      if (!patch || patch.sight_since != null) break;
      if (patch.moved_at == null) continue;
      const longest = Math.max(span, body.far || patch.far ? FAR_GLIDE : NEAR_GLIDE);
      const part = share(this.t, Math.max(moved_at, due - longest, known), due);
      pose.x = x + ((patch.x ?? x) - x) * part;
      pose.y = y + ((patch.y ?? y) - y) * part;
      break;
    }
    if (body.heading != null) pose.heading = this.#turn(body.heading, "heading", steps);
    if (body.turret != null) pose.turret = this.#turn(body.turret, "turret", steps);
  }

  /**
   * @param {number} angle
   * @param {"heading" | "turret"} field
   * @param {Step[]} steps
   */
  #turn(angle, field, steps) {
    for (const { patch, due, known, span } of steps) {
      const from = Math.max(due - Math.max(span, TURN), known);
      if (!patch || patch.sight_since != null || from > this.t) break;
      const next = patch[field];
      if (next == null) continue;
      const shortest = Math.atan2(Math.sin(next - angle), Math.cos(next - angle));
      return angle + shortest * share(this.t, from, due);
    }
    return angle;
  }
}
