/** @import { PlaybackState } from "../playback/playback.js" */

/**
 * Where playback has got to, some seconds after it was in a state.
 * @param {PlaybackState} state
 * @param {number} seconds
 * @returns {PlaybackState}
 */
export function stateAfter({ t, playing, speed, loop }, seconds) {
  let now = t + (playing ? seconds * speed : 0);
  if (playing && loop && t <= loop[1] && now >= loop[1]) now = loop[0] + ((now - loop[1]) % (loop[1] - loop[0]));
  return { t: now, playing, speed, loop };
}

/**
 * Whether playback is close enough to where it should be. Each correction is a visible jump.
 * @param {PlaybackState} own
 * @param {PlaybackState} wanted
 */
export function isInStep(own, wanted) {
  const gap = Math.abs(own.t - wanted.t);
  // Around a loop's end, one may have wrapped and the other not yet.
  const around = wanted.loop && wanted.playing ? Math.abs(wanted.loop[1] - wanted.loop[0] - gap) : Infinity;
  const tolerance = wanted.playing ? 0.4 * wanted.speed : 0.001;
  return own.playing === wanted.playing && own.speed === wanted.speed && Math.min(gap, around) <= tolerance;
}
