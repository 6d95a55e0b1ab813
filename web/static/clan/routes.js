// What is known of a tank's route at a moment. Times are whole seconds since the battle's start.

/** @import { Openings, Point, Route } from "../common/types.js" */
/** @typedef {Openings["battles"][number]} Opening */

/** A wreck is drawn where its tank was last seen, if that was at most this many seconds before. */
const WRECK_GAP = 2;

/**
 * The stretches up to a moment. Nothing is known of the way between two of them.
 * @param {Route} route
 * @param {number} second
 */
export function stretchesUntil({ stretches }, second) {
  return stretches
    .filter(({ from }) => from <= second)
    .map(({ from, points }) => ({ from, points: points.slice(0, 2 * (second - from + 1)) }));
}

/**
 * @typedef {object} Whereabouts
 * @property {"seen" | "unseen" | "destroyed" | "unrecorded" | "over"} state
 * @property {Point & { second: number }} [last] where it was last seen; for a wreck, only if it lies there
 */

/**
 * @param {Opening} battle
 * @param {Route} route
 * @param {number} second
 * @returns {Whereabouts}
 */
export function whereabouts({ recorded, ended }, route, second) {
  const stretch = route.stretches.findLast(({ from }) => from <= second);
  const steps = stretch ? Math.min(second - stretch.from, stretch.points.length / 2 - 1) : 0;
  const last = stretch && {
    x: stretch.points[2 * steps],
    y: stretch.points[2 * steps + 1],
    second: stretch.from + steps,
  };
  if (route.destroyed != null && route.destroyed <= second) {
    return { state: "destroyed", last: last && route.destroyed - last.second <= WRECK_GAP ? last : undefined };
  }
  if (ended != null && second > ended) return { state: "over", last };
  if (!recorded || second < recorded[0] || second > recorded[1]) return { state: "unrecorded", last };
  return { state: last?.second === second ? "seen" : "unseen", last };
}
