const MASK = '"•••"';

/**
 * Any text in a packet may be a name, so all of it is masked while names are hidden.
 * @param {string} text with its strings in double quotes
 * @param {boolean} hidden
 */
export function masked(text, hidden) {
  return hidden ? text.replace(/"(?:[^"\\]|\\.)*"?/g, MASK) : text;
}

/**
 * A value on one line. It stops once `room` characters are used, so a huge pickle costs no more than a small one.
 * @param {unknown} value
 * @param {number} room
 * @returns {string}
 */
export function brief(value, room) {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  if (typeof value === "string")
    return JSON.stringify(value.length > room ? `${value.slice(0, Math.max(0, room))}…` : value);
  if (value == null || typeof value !== "object") return String(value);
  if (/^x,y(,z)?$/.test(Object.keys(value).slice(0, 4).join())) return `(${members(Object.values(value), room - 2)})`;
  return Array.isArray(value) ? `[${members(value, room - 2)}]` : `{${members(value, room - 2)}}`;
}

/**
 * @param {object} value
 * @param {number} room
 */
function members(value, room) {
  let text = "";
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (text) text += ", ";
    if (text.length >= room) return `${text}…`;
    if (typeof key === "string") text += `${key}: `;
    text += brief(member, room - text.length);
  }
  return text;
}

/**
 * What the list tells of a packet: its values that say something, with fractions kept short.
 * @param {import("../../common/types.js").Packet} packet
 */
export function summary({ decoded, entity }) {
  if (decoded == null) return "";
  if (typeof decoded !== "object" || Array.isArray(decoded)) return brief(decoded, 120);
  const telling = Object.entries(decoded).filter(
    ([key, value]) => !(key === "entity" && value === entity) && !(Array.isArray(value) && value.length === 0),
  );
  // The API's order is the alphabet's. Places and text tell the most, and zeros the least.
  const rank = (/** @type {unknown} */ value) => (!value ? 2 : typeof value === "number" ? 1 : 0);
  telling.sort(([, a], [, b]) => rank(a) - rank(b));
  return members(Object.fromEntries(telling), 160).replace(/("(?:[^"\\]|\\.)*")|(\.\d\d)\d+(?![\de])/g, "$1$2");
}
