/** @import { Replay } from "../../common/types.js" */
/** @import { Settings } from "./settings.js" */

/**
 * Whole seconds as 4:05 or 1:04:05.
 * @param {number} seconds
 */
export function minutes(seconds) {
  const whole = Math.floor(seconds);
  const two = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  const lead = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${two(Math.floor(whole / 60))}`;
  return `${lead}:${two(whole)}`;
}

/** Turns the recording's `t` into the time that the game showed, and back. */
export class Clock {
  #settings;

  /**
   * @param {Replay} replay
   * @param {Settings} settings
   */
  constructor(replay, settings) {
    this.#settings = settings;
    /** The `t` at which the battle began. */
    this.origin = replay.battle_start ?? 0;
    this.limit = replay.battle_start == null ? undefined : replay.time_limit;
  }

  /** What the clock counts down from, or 0 when it counts up. */
  get countdown() {
    return this.#settings.countUp ? 0 : (this.limit ?? 0);
  }

  /**
   * Before the battle, this is the time still to wait, with a minus.
   * @param {number} t
   */
  format(t) {
    const elapsed = Math.round((t - this.origin) * 1000) / 1000;
    if (elapsed < 0) return `−${minutes(Math.ceil(-elapsed))}`;
    return minutes(this.countdown ? Math.max(0, Math.ceil(this.countdown - elapsed)) : elapsed);
  }

  /**
   * The `t` at which the clock showed "5:00", "1:05:00" or plain minutes; null for other text.
   * @param {string} text
   */
  parse(text) {
    const [, minus, digits] = text.trim().match(/^([-−]?)(\d+(?:[:. ][0-5]\d){0,2})$/) ?? [];
    if (!digits) return null;
    const parts = digits.split(/\D/).map(Number);
    const seconds = parts.length === 1 ? parts[0] * 60 : parts.reduce((sum, part) => sum * 60 + part);
    if (minus) return this.origin - seconds;
    return this.origin + (this.countdown ? this.countdown - seconds : seconds);
  }

  /**
   * Round times for an axis, no more than `most` of them.
   * @param {number} from
   * @param {number} to
   * @param {number} most
   */
  ticks(from, to, most) {
    const least = (to - from) / Math.max(1, most);
    const step = [5, 10, 30, 60, 120, 300, 600, 1800].find((step) => step >= least) ?? Math.ceil(least / 3600) * 3600;
    const first = this.origin + Math.max(0, Math.ceil((from - this.origin) / step)) * step;
    return Array.from({ length: Math.max(0, Math.floor((to - first) / step) + 1) }, (_, i) => first + i * step);
  }
}
