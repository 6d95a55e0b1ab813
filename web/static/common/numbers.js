export const UNKNOWN = "–";

/**
 * Cached by the number of decimals, because creating one is slow.
 * @type {Intl.NumberFormat[]}
 */
const formats = [];

/**
 * A number for people to read, or a dash when it is unknown.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function formatNumber(value, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value == null ? UNKNOWN : (formats[decimals] ??= new Intl.NumberFormat("en-GB", digits)).format(value);
}

/**
 * A packet's type or subtype, such as "0x0a".
 * @param {number} value
 */
export const hex = (value) => `0x${value.toString(16).padStart(2, "0")}`;
