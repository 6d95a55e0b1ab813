// The page's address always links to this moment: ?t=SECONDS&entity=ID&loop=FROM,TO&panel=ID

import { inspectorParameters } from "../inspector/address.js";

/** @import { Session } from "../state/session.js" */
/** @import { Workspace } from "./workspace.js" */

// Browsers refuse a page that rewrites its address much more often.
const WRITE_MS = 350;

/** @param {string | null | undefined} text */
const numberIn = (text) => (text && Number.isFinite(Number(text)) ? Number(text) : null);

/**
 * @param {Session} session
 * @param {Workspace} workspace
 */
export function readAddress(session, workspace) {
  const query = new URLSearchParams(location.search);
  session.seek(numberIn(query.get("t")) ?? session.clock.origin);

  const entity = numberIn(query.get("entity"));
  if (Number.isInteger(entity)) session.select(entity);

  const [from, to] = (query.get("loop") ?? "").split(",").map(numberIn);
  if (from != null && to != null) session.playback.setLoop([from, to]);

  const namesMoment = ["t", "entity", "loop"].some((name) => query.has(name));
  workspace.show(query.get("panel") ?? (namesMoment ? workspace.defaultPanel : workspace.firstPanel));
}

/**
 * @param {Session} session
 * @param {Workspace} workspace
 */
export function syncAddress(session, workspace) {
  let timer = 0;

  function write() {
    timer = 0;
    const { loop } = session.playback;
    const parts = [
      `t=${Number(session.t.toFixed(3))}`,
      session.selected != null && `entity=${session.selected}`,
      loop && `loop=${loop.from},${loop.to}`,
      workspace.current && workspace.current !== workspace.defaultPanel && `panel=${workspace.current}`,
      ...(workspace.current === "packets" ? inspectorParameters() : []),
    ];
    const search = `?${parts.filter(Boolean).join("&")}`;
    if (search !== location.search) history.replaceState(null, "", search);
  }

  session.on("tick", () => (timer ||= setTimeout(write, WRITE_MS)));
  // Write at once when the user goes to the address bar or presses "Copy link".
  addEventListener("blur", write);
  session.on("link", write);
}
