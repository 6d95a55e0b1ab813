const MASK = '"•••"';
const SUMMARY_ROOM = 160;

/**
 * Any text in a packet may be a name, so all of it is masked while names are hidden.
 * @param {string} text with its strings in double quotes
 * @param {boolean} hidden
 */
export function masked(text, hidden) {
  return hidden ? text.replace(/"(?:[^"\\]|\\.)*"?/g, MASK) : text;
}

/**
 * A 32-bit float loses the digits that widening made up.
 * @param {number} value
 */
const exact = (value) => (Math.fround(value) === value ? Number(value.toPrecision(7)) : value);

/**
 * A value on one line. It stops once `room` characters are used, however large a pickle is.
 * @param {unknown} value
 * @param {number} room
 * @param {(fraction: number) => number} [round]
 * @returns {string}
 */
export function brief(value, room, round = exact) {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : round(value));
  if (typeof value === "string")
    return JSON.stringify(value.length > room ? `${value.slice(0, Math.max(0, room))}…` : value);
  if (value == null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${members(value.entries(), room - 2, round)}]`;

  const keys = Object.keys(value);
  if (/^x,y(,z)?$/.test(keys.slice(0, 4).join()))
    return `(${members(Object.values(value).entries(), room - 2, round)})`;
  // An event or a command is known by its kind, which the alphabet would bury.
  const kind =
    "kind" in value && typeof value.kind === "string" && /^[a-z_]+$/.test(value.kind) ? `${value.kind} ` : "";
  const entries = Object.entries(value).filter(([key]) => !kind || key !== "kind");
  return `${kind}{${members(entries, room - kind.length - 2, round)}}`;
}

/**
 * @param {Iterable<[string | number, unknown]>} entries
 * @param {number} room
 * @param {(fraction: number) => number} round
 */
function members(entries, room, round) {
  let text = "";
  for (const [key, member] of entries) {
    if (text) text += ", ";
    if (text.length >= room) return `${text}…`;
    if (typeof key === "string") text += `${key}: `;
    text += brief(member, room - text.length, round);
  }
  return text;
}

/**
 * What the list tells of a packet. Places and text say the most and come first; zeros come last.
 * @param {import("../../common/types.js").Packet} packet
 */
export function summary({ decoded, entity }) {
  const round = (/** @type {number} */ fraction) => Number(fraction.toFixed(2));
  if (decoded == null) return "";
  if (typeof decoded !== "object" || Array.isArray(decoded)) return brief(decoded, SUMMARY_ROOM, round);
  const rank = (/** @type {unknown} */ value) => (!value ? 2 : typeof value === "number" ? 1 : 0);
  const telling = Object.entries(decoded)
    .filter(([key, value]) => !(key === "entity" && value === entity) && !(Array.isArray(value) && value.length === 0))
    .sort(([, a], [, b]) => rank(a) - rank(b));
  return members(telling, SUMMARY_ROOM, round);
}
