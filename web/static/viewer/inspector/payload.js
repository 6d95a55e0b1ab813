import { apiUrl, request } from "../../common/api.js";

const PAGE = 1 << 16;

/** A packet's bytes. Those of a large one are fetched a page at a time, as they are looked at. */
export class Payload {
  /** @type {Map<number, Uint8Array | null>} null while it is loading */
  #pages = new Map();
  #hex;
  #onChange;

  /**
   * @param {string} path the replay's
   * @param {import("../../common/types.js").Packet} packet
   * @param {(problem?: Error) => void} onChange bytes have arrived, or could not
   */
  constructor(path, packet, onChange) {
    this.url = apiUrl(`${path}/packets/${packet.seq}/payload`);
    this.size = packet.size;
    this.#hex = packet.payload;
    this.#onChange = onChange;
  }

  /**
   * @param {number} offset
   * @returns {number | undefined} undefined past the end, and until the byte is here
   */
  at(offset) {
    if (offset >= this.size) return undefined;
    if (this.#hex) return parseInt(this.#hex.slice(offset * 2, offset * 2 + 2), 16);
    const page = Math.floor(offset / PAGE);
    if (!this.#pages.has(page)) this.#fetch(page);
    return this.#pages.get(page)?.[offset % PAGE];
  }

  /** @param {number} page */
  async #fetch(page) {
    this.#pages.set(page, null);
    try {
      const headers = { Range: `bytes=${page * PAGE}-${(page + 1) * PAGE - 1}` };
      this.#pages.set(page, new Uint8Array(await (await request(this.url, { headers })).arrayBuffer()));
      this.#onChange();
    } catch (error) {
      this.#pages.delete(page);
      this.#onChange(/** @type {Error} */ (error));
    }
  }
}
