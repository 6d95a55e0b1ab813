import { get } from "../common/api.js";
import { sleep } from "../common/async.js";

const POLL_MS = 1000;

/**
 * Calls show with the settings, and again whenever they or the folders' progress change.
 * @param {(settings: import("../common/types.js").Settings) => void} show
 */
export async function followSettings(show) {
  for (let shown = ""; ; await sleep(POLL_MS)) {
    // If the server is gone, the page keeps what it has until that is back.
    const settings = document.hidden ? null : await get("/settings").catch(() => null);
    if (!settings || JSON.stringify(settings) === shown) continue;
    shown = JSON.stringify(settings);
    show(settings);
  }
}
