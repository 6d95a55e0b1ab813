import { get } from "../common/api.js";
import { sleep } from "../common/async.js";
import { toast } from "../common/toast.js";
import { GAMES } from "../games/index.js";
import { parameter } from "../site/address.js";
import { createHeader } from "./shell/header.js";
import { openViewer, show } from "./shell/open.js";
import { decodingScreen, failedScreen } from "./shell/screens.js";
import { Session } from "./state/session.js";

const POLL_MS = 500;

/**
 * A replay that cannot be merged, as for a guest, still opens by itself.
 * @param {string} id
 */
async function readReplay(id) {
  const path = /** @type {const} */ (`/replays/${id}`);
  if (parameter("merged") !== "true") return get(path);
  return get(path, { merged: "true" }).catch((error) => {
    if (![403, 413, 422].includes(error.status)) throw error;
    toast(error.message);
    return get(path);
  });
}

/** @param {string} id */
async function decodedReplay(id) {
  for (;;) {
    const replay = await readReplay(id);
    if (replay.status !== "decoding") return replay;
    show("decoding", decodingScreen(replay));
    await sleep(POLL_MS);
  }
}

/** The open viewer, for tests and the browser's console. */
export const viewer = openViewer(async (id) => {
  const [replay, rights] = await Promise.all([decodedReplay(id), get("/session")]);
  if (replay.status === "failed") return void show("failed", failedScreen(replay));
  const session = new Session(replay, rights);
  session.game = await GAMES[replay.game](session);
  return session;
}, createHeader);
