// The inspector's part of the page's address: &packet=SEQ&packets.type=0x0a&packets.entity=ID and so on.

const PREFIX = "packets.";

const opened = new URLSearchParams(location.search);
const seq = opened.get("packet") ?? "";

/** What the inspector shows. It starts as the address has it, so that it lasts until the inspector is made. */
export const inspected = {
  /** @type {Record<string, string>} the parameters of the route `packets` */
  filter: Object.fromEntries(
    [...opened].filter(([name]) => name.startsWith(PREFIX)).map(([name, value]) => [name.slice(PREFIX.length), value]),
  ),
  seq: /^\d{1,15}$/.test(seq) ? Number(seq) : null,
};

/** Whether the address placed the playhead, which its packet must then leave there. */
export const openedAtTime = opened.has("t");

/** The parameters as `name=value`. */
export function inspectorParameters() {
  const filters = Object.entries(inspected.filter).filter(([, value]) => value);
  const parts = filters.map(([name, value]) => `${PREFIX}${escape(name)}=${escape(value)}`);
  return inspected.seq == null ? parts : [...parts, `packet=${inspected.seq}`];
}

/**
 * Leaves "0x08/59:unknown,0x0a" readable.
 * @param {string} text
 */
function escape(text) {
  return encodeURIComponent(text).replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
