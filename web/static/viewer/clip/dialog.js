import { h } from "../../common/dom.js";
import { download } from "../map/snapshot.js";
import { toast } from "../widgets/toast.js";
import { encodeClip } from "./encode.js";

/** @import { MapView } from "../map/view.js" */
/** @import { Session } from "../state/session.js" */

/**
 * Downloads the loop as a video. The dialog keeps the view still meanwhile.
 * @param {Session} session
 * @param {MapView} map
 */
export async function saveClip(session, map) {
  const { loop } = session.playback;
  if (!loop) return toast("Mark a loop first, or click a fight in the report.");
  const cancel = new AbortController();
  const progress = h("progress", { "aria-label": "Clip" });
  const dialog = h("dialog", {
    class: "clip-progress",
    "aria-label": "Making the clip",
    onclose: () => cancel.abort(),
  });
  dialog.append(h("h2", {}, "Making the clip"), progress, h("button", { onclick: () => dialog.close() }, "Cancel"));
  document.body.appendChild(dialog).showModal();
  try {
    const { file, extension } = await encodeClip(
      session,
      map,
      loop,
      (share) => (progress.value = share),
      cancel.signal,
    );
    if (cancel.signal.aborted) return;
    download(session, loop.from, file, extension);
    toast(`The clip has ${(file.size / 1e6).toFixed(1)} MB.`);
  } catch (error) {
    if (!cancel.signal.aborted) toast(/** @type {Error} */ (error).message);
  } finally {
    dialog.remove();
  }
}
