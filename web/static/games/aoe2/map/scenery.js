import { countUntil } from "../../../viewer/state/events.js";
import { prepare } from "../../../viewer/widgets/canvas.js";
import { latest } from "./latest.js";
import { RESOURCES, place, sprite } from "./symbols.js";
import { TILT } from "./tiles.js";

/** @import { SceneryItem } from "../../../common/types.js" */
/** @import { Frame, Layer } from "../../../viewer/contracts.js" */
/** @import { Camera } from "../../../viewer/map/camera.js" */
/** @import { Kind, Match } from "../match.js" */
/** @typedef {SceneryItem & { look: string, left: number, top: number }} Prop `left` and `top` are on the projection's plane */

/** @type {Record<string, [shape: import("./symbols.js").Shape, colour: string, size: number]>} */
const LOOKS = {
  tree0: ["tree", "#25492c", 1.4],
  tree1: ["tree", "#2f5733", 1.25],
  tree2: ["tree", "#1f3f2a", 1.5],
  gold: ["rock", RESOURCES.gold, 1.3],
  stone: ["rock", RESOURCES.stone, 1.3],
  food: ["bush", RESOURCES.food, 1.3],
  fish: ["bush", "#7fa3c7", 0.9],
  other: ["bush", "#6f7b6c", 0.8],
};
const TALLEST = 1.5;
/** Pixels that are painted beyond each edge, so that a pan seldom needs new ones. */
const MARGIN = 200;
/** Above so many changes at once, painting all is quicker than patching each. */
const MOST_PATCHES = 24;
/** A zoom stretches the old picture until it has rested this long. */
const ZOOM_REST_MS = 120;

/** @type {(kind: Kind, id: number) => string} */
function lookOf({ resource = "", name }, id) {
  if (resource === "wood" || (!resource && /tree|forest/i.test(name))) return `tree${Math.abs(id + (id >> 3)) % 3}`;
  if (/fish|salmon|tuna|snapper|dorado|perch|marlin|dolphin|turtle/i.test(name)) return "fish";
  return resource in LOOKS ? resource : "other";
}

/**
 * Trees, mines and bushes. There are thousands and they seldom change, so they are painted once and then patched.
 * @param {Match} match
 * @returns {Layer}
 */
export function sceneryLayer(match) {
  /** @type {Prop[]} from the back to the front */
  let props = [];
  /** @type {{ t: number, prop: Prop }[]} each coming and going, by time */
  let changes = [];
  const sheets = { main: new Sheet(MARGIN), thumbnail: new Sheet(0) };
  let zoom = { scale: 0, since: 0 };

  const ask = latest(match.session, "scenery", (answer) => {
    props = (answer?.items ?? [])
      .map((item) => ({
        ...item,
        look: lookOf(match.kind(item.type), item.id),
        left: item.x + item.y,
        top: (item.y - item.x) * TILT,
      }))
      .sort((a, b) => a.top - b.top);
    changes = props
      .flatMap((prop) => [prop.from, prop.until ?? Infinity].map((t) => ({ t, prop })))
      .filter(({ t }) => t < Infinity)
      .sort((a, b) => a.t - b.t);
  });

  /** @param {Frame} frame */
  function draw({ ctx, camera, t, thumbnail }) {
    if (!thumbnail) ask({});
    if (props.length === 0) return;
    if (!thumbnail && camera.scale !== zoom.scale) zoom = { scale: camera.scale, since: performance.now() };
    const sheet = thumbnail ? sheets.thumbnail : sheets.main;
    const passed = countUntil(changes, t);
    const due = Math.abs(passed - sheet.passed);
    const zooming = !thumbnail && sheet.scale > 0 && performance.now() - zoom.since < ZOOM_REST_MS;
    if (zooming) {
      match.session.redraw();
    } else {
      const first = Math.min(passed, sheet.passed);
      if (due > MOST_PATCHES || !sheet.covers(camera)) sheet.paint(camera, props, t);
      else for (const { prop } of changes.slice(first, first + due)) sheet.patch(prop, props, t);
      sheet.passed = passed;
    }
    sheet.draw(ctx, camera);
  }

  return { id: "scenery", title: "Trees and resources", thumbnail: true, draw };
}

/** The scenery as one picture, a little larger than the camera's view. */
class Sheet {
  /** How many of the changes it shows. */
  passed = 0;
  scale = 0;
  #canvas = document.createElement("canvas");
  #margin;
  /** Where the plane's origin lies on it, and its size, in pixels. */
  #box = { x: 0, y: 0, width: 0, height: 0, density: 0 };

  /** @param {number} margin */
  constructor(margin) {
    this.#margin = margin;
  }

  /** @param {Camera} camera */
  covers({ scale, matrix, width, height }) {
    const box = this.#box;
    const [left, top] = [matrix.e - box.x, matrix.f - box.y];
    const fits = left <= 0 && top <= 0 && left + box.width >= width && top + box.height >= height;
    return fits && scale === this.scale && box.density === devicePixelRatio;
  }

  /**
   * @param {Camera} camera
   * @param {Prop[]} props
   * @param {number} t
   */
  paint({ scale, matrix, width, height }, props, t) {
    const margin = this.#margin;
    this.scale = scale;
    this.#box = {
      x: matrix.e + margin,
      y: matrix.f + margin,
      width: width + 2 * margin,
      height: height + 2 * margin,
      density: devicePixelRatio,
    };
    const ctx = prepare(this.#canvas, this.#box.width, this.#box.height);
    this.#paintWithin(ctx, [0, 0, this.#box.width, this.#box.height], props, t);
  }

  /**
   * Paints the surroundings of one prop anew.
   * @param {Prop} prop
   * @param {Prop[]} props
   * @param {number} t
   */
  patch({ left, top }, props, t) {
    const ctx = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const { x, y, density } = this.#box;
    const reach = this.scale * TALLEST + 4;
    // Whole device pixels leave no seam.
    const area = [x + left * this.scale - reach, y + top * this.scale - reach, 2 * reach, 2 * reach].map(
      (pixels) => Math.round(pixels * density) / density,
    );
    ctx.save();
    ctx.beginPath();
    ctx.rect(area[0], area[1], area[2], area[3]);
    ctx.clip();
    ctx.clearRect(area[0], area[1], area[2], area[3]);
    this.#paintWithin(ctx, area, props, t);
    ctx.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number[]} area
   * @param {Prop[]} props
   * @param {number} t
   */
  #paintWithin(ctx, [left, top, width, height], props, t) {
    const { scale } = this;
    const sprites = Object.fromEntries(
      Object.entries(LOOKS).map(([look, [shape, colour, size]]) => [look, sprite(shape, colour, size * scale)]),
    );
    const reach = scale * TALLEST + 4;
    const rowsAbove = (/** @type {number} */ y) => countUntil(props, (y - this.#box.y) / scale, (prop) => prop.top);
    for (const prop of props.slice(rowsAbove(top - reach), rowsAbove(top + height + reach))) {
      const x = this.#box.x + prop.left * scale;
      if (x < left - reach || x > left + width + reach || t < prop.from || t >= (prop.until ?? Infinity)) continue;
      place(ctx, sprites[prop.look], x, this.#box.y + prop.top * scale);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Camera} camera
   */
  draw(ctx, { scale, matrix }) {
    const { x, y, density } = this.#box;
    const stretch = scale / this.scale;
    const [left, top] = [matrix.e - x * stretch, matrix.f - y * stretch].map(
      (pixels) => Math.round(pixels * density) / density,
    );
    const { width, height } = this.#canvas;
    ctx.drawImage(this.#canvas, left, top, (width * stretch) / density, (height * stretch) / density);
  }
}
