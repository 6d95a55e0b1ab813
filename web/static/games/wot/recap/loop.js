/** Seconds of a recap before and after the kill. */
const [BEFORE, AFTER] = [20, 2];

/**
 * The loop that opens the recap of a kill.
 * @param {number} t
 * @returns {[from: number, to: number]}
 */
export const recapLoop = (t) => [Number((t - BEFORE).toFixed(3)), Number((t + AFTER).toFixed(3))];
