// The arithmetic of the charts.

/**
 * How many points a running mean covers: a tenth of them, within limits.
 * @param {number} points
 */
export const windowFor = (points) => Math.max(5, Math.min(50, Math.round(points / 10)));

/**
 * The mean of each known point with the known ones before it, `size` in all, from where there are so many.
 * @param {[sum: number, weight: number][]} parts a point of no weight is unknown
 * @param {number} size
 * @returns {[index: number, mean: number][]}
 */
export function runningMean(parts, size) {
  const known = parts.map(([sum, weight], index) => ({ sum, weight, index })).filter(({ weight }) => weight > 0);
  return known.slice(size - 1).map(({ index }, first) => {
    const covered = known.slice(first, first + size);
    return [index, covered.reduce((all, p) => all + p.sum, 0) / covered.reduce((all, p) => all + p.weight, 0)];
  });
}

/**
 * Two to five round values that enclose a range.
 * @param {number} least
 * @param {number} most
 */
export function axisTicks(least, most) {
  const span = Math.max(most - least, 1);
  const power = 10 ** Math.floor(Math.log10(span / 3));
  const step = Math.max(1, power * ([1, 2, 5].find((factor) => factor * power * 3 >= span) ?? 10));
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, i) => (first + i) * step);
}
