import { getAll } from "../../common/api.js";

/** @import { EventOf, GameEvent } from "../../common/types.js" */
/** @import { Session } from "./session.js" */

/**
 * How many items of a list in time order lie at or before t.
 * @template Item
 * @param {Item[]} items
 * @param {number} t
 * @param {(item: Item) => number} [timeOf]
 */
export function countUntil(items, t, timeOf = (item) => /** @type {{ t: number }} */ (item).t) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(items[middle]) <= t) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The replay's events, by kind and in time order. The topic "events" tells when more have loaded. */
export class EventLog {
  loading = true;
  /** Why some are missing, if they are. */
  problem = "";
  #session;
  /** @type {Map<string, GameEvent[]>} */
  #byKind = new Map();
  /** @type {Map<string, GameEvent[]>} */
  #listed = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  async load() {
    const { game, path, source } = this.#session;
    [this.loading, this.problem] = [true, ""];
    try {
      this.#add(Object.values(game.kinds).flatMap(({ events }) => events ?? []));
      const stored = Object.keys(game.kinds).filter((kind) => !game.kinds[kind].events);
      for (const bulk of [false, true]) {
        const kinds = stored.filter((kind) => Boolean(game.kinds[kind].bulk) === bulk);
        if (kinds.length > 0) this.#add(await getAll(`${path}/events`, { ...source, kind: kinds.join() }));
      }
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    this.loading = false;
    this.#session.emit("events");
  }

  /** @param {GameEvent[]} events */
  #add(events) {
    for (const [kind, group] of Map.groupBy(events, (event) => event.kind)) this.#byKind.set(kind, group);
    this.#listed.clear();
    for (const { detail } of this.all("chat")) this.#session.names.add(detail?.sender);
    this.#session.emit("events");
  }

  /**
   * @template {string} Kind
   * @param {Kind} kind
   */
  all(kind) {
    return /** @type {EventOf<Kind>[]} */ (this.#byKind.get(kind) ?? []);
  }

  /**
   * The events after `from`, up to and including `to`. It is quick enough for every frame.
   * @template {string} Kind
   * @param {Kind} kind
   * @param {number} from
   * @param {number} to
   */
  between(kind, from, to) {
    const events = this.all(kind);
    return events.slice(countUntil(events, from), countUntil(events, to));
  }

  /**
   * The events of several kinds to list. The same kinds give the same array until more have loaded.
   * @param {string[]} kinds
   */
  listed(kinds) {
    let events = this.#listed.get(kinds.join());
    if (!events) {
      events = kinds.flatMap((kind) => this.#session.game.kinds[kind].select?.(this.all(kind)) ?? this.all(kind));
      // A file may record a kill before the hit that caused it.
      events.sort((a, b) => a.t - b.t || Number(a.kind === "kill") - Number(b.kind === "kill") || a.packet - b.packet);
      this.#listed.set(kinds.join(), events);
    }
    return events;
  }

  /** The events that the timeline marks. */
  marked() {
    const { kinds } = this.#session.game;
    return this.listed(Object.keys(kinds).filter((kind) => kinds[kind].mark));
  }

  /**
   * The entities that an event is about, the most important first.
   * @param {GameEvent} event
   */
  entitiesOf(event) {
    const ids = this.#session.game.kinds[event.kind].entities?.(event) ?? [event.actor, event.target];
    return ids.filter((id) => id != null);
  }
}
