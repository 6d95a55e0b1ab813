import { apiUrl, request } from "../../../common/api.js";
import { fill, h } from "../../../common/dom.js";
import { menuItem } from "../../../common/menu.js";
import { rich, say } from "../../../locale/text.js";
import { themeValue } from "../../../surface/canvas.js";
import { edgesOf } from "../../../surface/grid.js";
import { Ground } from "../../../surface/ground.js";
import { drawCentred, textImage } from "../../../surface/text.js";
import { report } from "../../../common/toast.js";
import { editionOf } from "../../editions.js";

/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Session } from "../../../viewer/state/session.js" */

/** @param {Session} session */
function howToGetTheMinimap({ rights, replay }) {
  // Minimaps are read only from the main game's install.
  if (editionOf(replay.game)) return rights.can_manage && say("ground.add_picture");
  if (!rights.can_configure) return say(rights.can_manage ? "ground.send_minimaps" : "ground.ask_host");
  return rich("ground.set_folder", { link: (...words) => h("a", { href: "/settings" }, words) });
}

/**
 * The ground, with its source and the controls to change it.
 * @param {Session} session
 * @returns {Layer}
 */
export function groundLayer(session) {
  const { replay, rights } = session;
  const path = `/maps/${encodeURIComponent(replay.map?.key ?? "")}`;
  const url = session.isGuest ? apiUrl(`${session.path}/ground`) : apiUrl(`${path}/ground`, { replay: replay.id });
  const ground = new Ground(url, () => session.redraw());
  const controls = h("div");
  const footnote = h("p", { class: "map-footnote" });
  const chooser = h("input", { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: true });
  const credit = () => ground.credit + (replay.map?.bounds_estimated ? ` ${say("ground.bounds_estimated")}` : "");

  async function load() {
    await ground.load();
    const isRelief = ground.source === "relief";
    fill(footnote, credit(), " ", isRelief && h("span", { class: "hint" }, howToGetTheMinimap(session)));
    const use = menuItem("image", say("ground.use_picture"), { onclick: () => chooser.click() });
    const onclick = () => change({ method: "DELETE" });
    // When the server could not say what the ground is, a damaged picture may be the cause.
    const mayBePicture = ground.source === "picture" || ground.source === "";
    const remove = mayBePicture && menuItem("trash", say("ground.remove_picture"), { onclick });
    const about = h("p", { class: "muted" }, credit(), " ", isRelief && say("ground.legend"));
    fill(controls, h("h3", {}, say("ground.title")), about, rights.can_manage && [use, remove, chooser]);
  }

  /** @param {RequestInit} options */
  function change(options) {
    request(apiUrl(`${path}/picture`, { bounds: replay.map?.bounds.join() }), options).then(load, report);
  }

  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) change({ method: "PUT", body: file });
    chooser.value = "";
  });

  /** @param {Frame} frame */
  function draw(frame) {
    ground.draw(frame);
    // Only a snapshot or a clip lacks the footnote.
    if (frame.ctx.canvas.isConnected || frame.thumbnail || frame.camera.zoom > 1) return;
    const [{ left, top, width, height }, text] = [edgesOf(frame), textImage(credit(), themeValue("faint"), 10)];
    drawCentred(frame.ctx, text, left + width - text.width / 2, top + height + 10);
  }

  if (replay.map) load();
  session.on("reconnected", () => replay.map && !ground.picture && load());
  return { id: "ground", title: say("ground.title"), thumbnail: true, draw, controls, footnote };
}
