/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A series of requests in which each new one aborts the one before. */
export class NewestRequest {
  #controller = new AbortController();

  /** Aborts the running request, and returns the signal for the new one. */
  start() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}

/**
 * Lets only one run of a task be active. Calls during a run cause one more run, with the newest arguments.
 * This suits requests that follow the playhead: if each aborted the one before, none would ever finish.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => Promise<unknown>} task
 * @returns {(...args: Arguments) => Promise<void>}
 */
export function oneAtATime(task) {
  /** @type {Arguments | undefined} */
  let next;
  let running = false;
  return async (...args) => {
    next = args;
    if (running) return;
    running = true;
    try {
      while (next) {
        const newest = next;
        next = undefined;
        await task(...newest);
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Makes `work` run just after the present task, and then at most once in `ms`. The last call is never lost.
 * @param {number} ms
 * @param {() => void} work
 */
export function throttled(ms, work) {
  let [planned, last] = [false, -Infinity];
  function run() {
    [planned, last] = [false, performance.now()];
    work();
  }
  return () => {
    if (!planned) setTimeout(run, last + ms - performance.now());
    planned = true;
  };
}
