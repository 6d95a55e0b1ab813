import { get } from "../../../common/api.js";

/** @import { Query } from "../../../common/api.js" */
/** @import { Session } from "../../../viewer/state/session.js" */

const RETRY_MS = 3000;

/**
 * Keeps up with a route whose answer depends on the playhead. One request is under way at a
 * time, and the frame that its answer brings asks for whatever is wanted by then.
 * @param {Session} session
 * @param {string} route
 * @param {(answer: any, query: Query) => void} receive given null when the recording has nothing for that time
 * @returns {(query: Query) => void} to call on each frame
 */
export function latest(session, route, receive) {
  let answered = "";
  let busy = false;
  return async (query) => {
    const wanted = JSON.stringify(query);
    if (busy || wanted === answered) return;
    busy = true;
    try {
      const answer = await get(`${session.path}/${route}`, query).catch((error) => {
        if (error.status !== 404) throw error;
        return null;
      });
      answered = wanted;
      receive(answer, query);
    } catch {
      // The viewer itself says when the server is gone.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    busy = false;
    session.redraw();
  };
}
