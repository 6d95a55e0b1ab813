const MASK = '"•••"';
const SUMMARY_LENGTH = 160;

/**
 * Any text in a packet may be a name, so all of it is masked while names are hidden.
 * @param {string} text with its strings in double quotes
 * @param {boolean} hidden
 */
export function masked(text, hidden) {
  return hidden ? text.replace(/"(?:[^"\\]|\\.)*"?/g, MASK) : text;
}

/**
 * Rounds a 32-bit float to its real precision.
 * @param {number} value
 */
const roundFloat32 = (value) => (Math.fround(value) === value ? Number(value.toPrecision(7)) : value);

/**
 * A value on one line. It stops once `maxLength` characters are used, however large a pickle is.
 * @param {unknown} value
 * @param {number} maxLength
 * @param {(fraction: number) => number} [round]
 * @returns {string}
 */
export function formatValue(value, maxLength, round = roundFloat32) {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : round(value));
  if (typeof value === "string")
    return JSON.stringify(value.length > maxLength ? `${value.slice(0, Math.max(0, maxLength))}…` : value);
  if (value == null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${members(value.entries(), maxLength - 2, round)}]`;

  const keys = Object.keys(value);
  if (/^x,y(,z)?$/.test(keys.slice(0, 4).join()))
    return `(${members(Object.values(value).entries(), maxLength - 2, round)})`;
  // The kind of an event or a command goes first, because it matters most.
  const kind =
    "kind" in value && typeof value.kind === "string" && /^[a-z_]+$/.test(value.kind) ? `${value.kind} ` : "";
  const entries = Object.entries(value).filter(([key]) => !kind || key !== "kind");
  return `${kind}{${members(entries, maxLength - kind.length - 2, round)}}`;
}

/**
 * @param {Iterable<[string | number, unknown]>} entries
 * @param {number} maxLength
 * @param {(fraction: number) => number} round
 */
function members(entries, maxLength, round) {
  let text = "";
  for (const [key, member] of entries) {
    if (text) text += ", ";
    if (text.length >= maxLength) return `${text}…`;
    if (typeof key === "string") text += `${key}: `;
    text += formatValue(member, maxLength - text.length, round);
  }
  return text;
}

/**
 * A packet's line in the list. Positions and text come first; zeros come last.
 * @param {import("../../common/types.js").Packet} packet
 */
export function summary({ decoded, entity }) {
  const round = (/** @type {number} */ fraction) => Number(fraction.toFixed(2));
  if (decoded == null) return "";
  if (typeof decoded !== "object" || Array.isArray(decoded)) return formatValue(decoded, SUMMARY_LENGTH, round);
  const rank = (/** @type {unknown} */ value) => (!value ? 2 : typeof value === "number" ? 1 : 0);
  const entries = Object.entries(decoded)
    .filter(([key, value]) => !(key === "entity" && value === entity) && !(Array.isArray(value) && value.length === 0))
    .sort(([, a], [, b]) => rank(a) - rank(b));
  return members(entries, SUMMARY_LENGTH, round);
}
