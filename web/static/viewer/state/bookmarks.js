import { get, send } from "../../common/api.js";
import { toast } from "../widgets/toast.js";

/** @import { Bookmark, Drawing } from "../../common/types.js" */
/** @import { Session } from "./session.js" */

/** How long a bookmark's note and drawings stay on the map, in seconds. */
export const SHOWN_FOR = 5;

/** The replay's bookmarks in time order. Changes are saved one after another, so that quick strokes all count. */
export class Bookmarks {
  /** @type {Bookmark[]} */
  items = [];
  #session;
  #path;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#path = /** @type {const} */ (`${session.path}/bookmarks`);
  }

  load() {
    return this.#enqueue(async () => (this.items = (await get(this.#path)).items));
  }

  /**
   * The bookmark that the map shows at t.
   * @param {number} t
   */
  shownAt(t) {
    return this.items.findLast((bookmark) => bookmark.t <= t && t < bookmark.t + SHOWN_FOR);
  }

  /**
   * Finds the bookmark at t, or adds one.
   * @param {number} t
   */
  add(t) {
    return this.#enqueue(() => this.#ensure(t));
  }

  /**
   * @param {number} id
   * @param {string} note
   */
  annotate(id, note) {
    return this.#enqueue(() => this.#patch(id, { note }));
  }

  /**
   * Adds a drawing to the bookmark at t, or to a new one.
   * @param {number} t
   * @param {Drawing} drawing
   */
  draw(t, drawing) {
    return this.#enqueue(async () => {
      const { id, drawings } = await this.#ensure(t);
      return this.#patch(id, { drawings: [...drawings, drawing] });
    });
  }

  /**
   * Takes back the last drawing that is shown at t.
   * @param {number} t
   */
  undo(t) {
    return this.#enqueue(async () => {
      const bookmark = this.shownAt(t);
      return bookmark && this.#patch(bookmark.id, { drawings: bookmark.drawings.slice(0, -1) });
    });
  }

  /** @param {number} id */
  remove(id) {
    return this.#enqueue(async () => {
      const content = { ...this.items.find((bookmark) => bookmark.id === id), id: undefined };
      await send("DELETE", `${this.#path}/${id}`);
      this.items = this.items.filter((bookmark) => bookmark.id !== id);
      toast("Bookmark deleted.", { label: "Undo", run: () => this.#enqueue(() => this.#post(content)) });
    });
  }

  /** @param {number} t */
  async #ensure(t) {
    return this.items.find((bookmark) => bookmark.t <= t && t < bookmark.t + 0.5) ?? this.#post({ t });
  }

  /** @param {Partial<Bookmark>} content */
  async #post(content) {
    return this.#store(await send("POST", this.#path, content));
  }

  /**
   * @param {number} id
   * @param {Partial<Bookmark>} changes
   */
  async #patch(id, changes) {
    return this.#store(await send("PATCH", `${this.#path}/${id}`, changes));
  }

  /** @param {Bookmark} saved */
  #store(saved) {
    this.items = [...this.items.filter(({ id }) => id !== saved.id), saved].sort((a, b) => a.t - b.t);
    return saved;
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} change
   * @returns {Promise<Result | void>} nothing when it failed, which the user has been told
   */
  #enqueue(change) {
    const done = this.#queue
      .then(change)
      .catch((error) => toast(error.message))
      .finally(() => this.#session.emit("bookmarks"));
    this.#queue = done;
    return done;
  }
}
