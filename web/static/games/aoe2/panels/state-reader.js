import { get } from "../../../common/api.js";

/**
 * A line of the state tree.
 * @typedef {object} Member
 * @property {string} key its path
 * @property {string} name
 * @property {any} value `{ $more }` stands for an object or a container
 * @property {boolean} changed since the reading before
 * @property {unknown} [was]
 */

/** @type {Record<string, unknown>} */
const ZEROS = { number: 0, boolean: false, string: "", object: null };

/** @type {(value: unknown) => boolean} */
export const isBranch = (value) => typeof value === "object" && value != null;

/** The open branches of the state at one time, each fetched one level deep. */
export class StateReader {
  /** @type {Map<string, Member[]>} by path */
  branches = new Map();
  t = NaN;
  /** The time of the previous read, which `changed` compares with. */
  since = NaN;
  #route;

  /** @param {`/replays/${string}`} path */
  constructor(path) {
    this.#route = /** @type {const} */ (`${path}/tree`);
  }

  /**
   * @param {number} t
   * @param {string[]} paths the root first, and each parent before its children
   * @throws when the root does not exist
   */
  async read(t, paths) {
    const moved = t !== this.t;
    const branches = moved ? new Map() : new Map(this.branches);
    for (const path of paths.filter((path) => !branches.has(path))) {
      const isRoot = path === paths[0];
      if (!isRoot && !isBranch(memberAt(branches, path)?.value)) continue;
      const value = await get(this.#route, { t, path, depth: 1 });
      branches.set(path, membersOf(path, value, moved ? this.branches.get(path) : undefined));
    }
    if (moved) this.since = this.t;
    Object.assign(this, { t, branches });
  }
}

/**
 * @param {Map<string, Member[]>} branches
 * @param {string} path
 */
function memberAt(branches, path) {
  return branches.get(path.replace(/\.?[^.]*$/, ""))?.find(({ key }) => key === path);
}

/**
 * @param {string} path
 * @param {any} value
 * @param {Member[] | undefined} before
 * @returns {Member[]}
 */
function membersOf(path, value, before) {
  const old = new Map(before?.map((member) => [member.name, member.value]));
  /** @type {(key: string, name: string, now: any) => Member} */
  const member = (key, name, now) => {
    const was = old.get(name);
    const same = isBranch(now) && isBranch(was) ? now.$more === was.$more && now.$model === was.$model : now === was;
    return { key, name, value: now, was, changed: before != null && !same };
  };
  if (!isBranch(value)) return [member(path, path.replace(/.*\./, ""), value)];

  const { $model, ...present } = value;
  // A dead unit's health is zero, which the server leaves out.
  if (/^world\.entities\.-?\d+$/.test(path)) present.hp ??= 0;
  let entries = Object.entries(present);
  if ($model != null) {
    // The server omits an object's fields that are zero. A field that has been seen stays, so that the rows keep their places.
    const emptied = [...old].filter(([name]) => !(name in present)).map(([name, was]) => [name, ZEROS[typeof was]]);
    entries = [...entries, .../** @type {typeof entries} */ (emptied)].sort(([a], [b]) => a.localeCompare(b));
  }
  return entries.map(([name, now]) => member(path ? `${path}.${name}` : name, name, now));
}
