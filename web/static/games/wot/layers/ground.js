import { apiUrl, request } from "../../../common/api.js";
import { fill, h } from "../../../common/dom.js";
import { icon } from "../../../common/icons.js";
import { pluralise } from "../../../site/wording.js";
import { drawCentred, textImage } from "../../../viewer/map/text.js";
import { prepareCanvas, themeValue } from "../../../viewer/widgets/canvas.js";
import { toast } from "../../../viewer/widgets/toast.js";
import { edgesOf } from "./grid.js";

/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Session } from "../../../viewer/state/session.js" */

/** @type {Record<string, string | undefined>} */
const SOURCES = {
  picture: "Your picture",
  folder: "Picture from the map folder",
  install: "Minimap from the game",
};

/**
 * The picture under everything, with its source and the controls to change it.
 * @param {Session} session
 * @returns {Layer}
 */
export function groundLayer(session) {
  const { replay, rights } = session;
  const path = `/maps/${encodeURIComponent(replay.map?.key ?? "")}`;
  const controls = h("div");
  const chooser = h("input", { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: true });
  /** @type {ImageBitmap | undefined} */
  let picture;
  let source = "";
  let credit = "";
  /** @type {{ canvas: HTMLCanvasElement, picture?: ImageBitmap }} */
  const scaled = { canvas: h("canvas") };

  async function load() {
    [picture, source] = [undefined, ""];
    try {
      const url = session.isGuest ? apiUrl(`${session.path}/ground`) : apiUrl(`${path}/ground`, { replay: replay.id });
      const response = await request(url, { cache: "no-cache" });
      const battles = Number(response.headers.get("Hindsight-Battles"));
      source = response.headers.get("Hindsight-Ground") ?? "";
      picture = await createImageBitmap(await response.blob());
      credit = SOURCES[source] ?? `Relief from the tracks of ${pluralise(battles, "battle")}`;
    } catch {
      credit = source === "picture" ? "Your picture is damaged, and cannot be drawn" : "The ground could not be loaded";
    }
    showControls();
    session.redraw();
  }

  /** @param {RequestInit} options */
  function change(options) {
    request(apiUrl(`${path}/picture`), options).then(load, (error) => toast(error.message));
  }

  function showControls() {
    const use = h("button", { class: "item", onclick: () => chooser.click() }, icon("image"), "Use a picture…");
    const onclick = () => change({ method: "DELETE" });
    // When the server could not say what the ground is, a damaged picture may be the cause.
    const mayBePicture = source === "picture" || source === "";
    const remove = mayBePicture && h("button", { class: "item", onclick }, icon("trash"), "Remove the picture");
    const hint = source === "relief" && rights.can_write && " A minimap picture, north up, can take its place.";
    const about = h("p", { class: "muted" }, `${credit}.`, hint);
    fill(controls, h("h3", {}, "Ground"), about, rights.can_write && [use, remove, chooser]);
  }

  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) change({ method: "PUT", body: file });
    chooser.value = "";
  });

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {ReturnType<typeof edgesOf>} edges
   */
  function paint(ctx, { left, top, width, height }) {
    Object.assign(ctx, { fillStyle: themeValue("surface") }).fillRect(left, top, width, height);
    // Dimmed so that the tanks stand out, and the game's bright art the most.
    ctx.globalAlpha = source === "relief" ? 0.85 : 0.66;
    if (picture) ctx.drawImage(picture, left, top, width, height);
    ctx.globalAlpha = 1;
  }

  /** @param {Frame} frame */
  function draw(frame) {
    const { ctx, camera, thumbnail } = frame;
    const { left, top, width, height } = edgesOf(frame);
    if (thumbnail || camera.zoom > 1) return paint(ctx, { left, top, width, height });

    // Without a graphics card, scaling the picture is the slowest part of a frame. So the whole-map size is cached.
    const density = devicePixelRatio;
    if (scaled.picture !== picture || scaled.canvas.width !== Math.round(width * density)) {
      scaled.picture = picture;
      paint(prepareCanvas(scaled.canvas, width, height), { left: 0, top: 0, width, height });
    }
    const whole = {
      canvas: scaled.canvas,
      width: scaled.canvas.width / density,
      height: scaled.canvas.height / density,
    };
    drawCentred(ctx, whole, left + width / 2, top + height / 2);
    const text = textImage(
      credit + (replay.map?.bounds_estimated ? " · bounds estimated" : ""),
      themeValue("faint"),
      10,
    );
    drawCentred(ctx, text, left + width - text.width / 2, top + height + 10);
  }

  if (replay.map) load();
  session.on("reconnected", () => replay.map && !picture && load());
  return { id: "ground", title: "Ground", thumbnail: true, draw, controls };
}
