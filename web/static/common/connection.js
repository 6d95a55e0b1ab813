import { apiUrl, isTemporary, requestOnce } from "./api.js";
import { sleep } from "./async.js";

/** @import { Problem } from "./api.js" */
/** @import { Rights } from "./types.js" */

const CHECK_MS = 2000;
/** A server that is silent for this long counts as lost. A frozen one closes no socket. */
const SILENCE_MS = 4000;

/** Whether the server answers, and still allows what it did when the page opened. It sends the event "change". */
class Connection extends EventTarget {
  /** @type {"open" | "lost" | "signed-out"} */
  state = "open";
  /** How many reads wait for another try. */
  waiting = 0;
  /** @type {Rights | undefined} */
  #rights;
  /** @type {Promise<void> | undefined} */
  #checking;

  /** @param {Rights} rights those that the page was built for */
  watch(rights) {
    if (!this.#rights) setInterval(() => this.check(), CHECK_MS);
    this.#rights = rights;
  }

  check() {
    return (this.#checking ??= this.#ask().then((state) => {
      this.#checking = undefined;
      if (state === this.state) return;
      this.state = state;
      this.#announce();
    }));
  }

  /**
   * Waits until a failed read is worth repeating.
   * @param {Problem} problem
   * @returns {Promise<boolean>} false if it would fail again
   */
  async recover(problem) {
    const signedOut = problem.status === 401;
    if (!signedOut && !isTemporary(problem)) return false;
    await this.check();
    if (signedOut && this.state === "open") return false;
    this.waiting++;
    this.#announce();
    await sleep(1000 * problem.retryAfter);
    while (signedOut ? this.state !== "open" : this.state === "lost") {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    this.waiting--;
    this.#announce();
    return true;
  }

  /** @returns {Promise<Connection["state"]>} */
  async #ask() {
    try {
      const response = await requestOnce(apiUrl("/session"), { signal: AbortSignal.timeout(SILENCE_MS) });
      /** @type {Rights} */
      const now = await response.json();
      const before = this.#rights ?? { can_read: true, can_write: false };
      return (before.can_read && !now.can_read) || (before.can_write && !now.can_write) ? "signed-out" : "open";
    } catch {
      return "lost";
    }
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
