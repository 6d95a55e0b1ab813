import { channels } from "../match.js";
import { followRoute } from "./follow-route.js";
import { TilePicture } from "./tiles.js";

/** @import { Terrain } from "../../../common/types.js" */
/** @import { Layer } from "../../../viewer/contracts.js" */
/** @import { Session } from "../../../viewer/state/session.js" */
/** Terrain changes rarely, as when a farm is laid, so it is read at multiples of this. */
const REFRESH_SECONDS = 20;
const LONGEST_SIDE = 720;
const DEFAULT_COLOUR = "#27312a";

/**
 * @param {Session} session
 * @returns {Layer}
 */
export function groundLayer(session) {
  /** @type {TilePicture | null} */
  let picture = null;
  let painted = "";
  const update = followRoute(session, "terrain", (terrain) => {
    const content = JSON.stringify(terrain);
    if (terrain?.width && terrain.height && content !== painted) picture = paint(terrain);
    painted = content;
  });
  return {
    id: "ground",
    thumbnail: true,
    draw(frame) {
      const { ctx, camera, t, thumbnail } = frame;
      if (!thumbnail) update({ t: t - (t % REFRESH_SECONDS) });
      picture?.draw(frame);
      camera.transform(ctx);
      const [, , width, height] = camera.bounds;
      Object.assign(ctx, { fillStyle: DEFAULT_COLOUR, strokeStyle: "#56626f", lineWidth: 1.2 / camera.scale });
      if (!picture) ctx.fillRect(0, 0, width, height);
      ctx.strokeRect(0, 0, width, height);
    },
  };
}

/**
 * The game's minimap colours are very bright. Weaker ones let the players' colours stand out.
 * @param {string} colour
 */
function desaturate(colour) {
  const [red, green, blue] = channels(colour);
  const grey = 0.3 * red + 0.59 * green + 0.11 * blue;
  return [red, green, blue].map((channel) => (grey + (channel - grey) * 0.42) * 0.7 + 4);
}

/**
 * How bright each tile is: higher is lighter, and slopes are lit from the top left of the screen.
 * @param {Terrain} map
 */
function lighting({ width, height, elevation }) {
  /** @type {(x: number, y: number) => number} */
  const level = (x, y) => elevation[Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)];
  const mean = elevation.reduce((sum, value) => sum + value, 0) / elevation.length;
  return elevation.map((here, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const slope = level(x, y + 1) - level(x, y - 1) + 0.4 * (level(x + 1, y) - level(x - 1, y));
    const noise = ((Math.imul(index ^ (index >> 5), 0x9e3779b1) >>> 24) / 255 - 0.5) * 0.035;
    return Math.max(0.6, Math.min(1 + 0.055 * (here - mean) + 0.11 * slope + noise, 1.5));
  });
}

/**
 * Each tile has one colour, and brightness is interpolated between tiles.
 * @param {Terrain} map
 */
function paint(map) {
  const { width, height, terrain, palette } = map;
  const detail = Math.max(1, Math.floor(LONGEST_SIDE / Math.max(width, height)));
  const image = new ImageData(width * detail, height * detail);
  const colours = new Map(Object.entries(palette).map(([id, { colour }]) => [Number(id), desaturate(colour)]));
  const light = lighting(map);
  /** @param {number} tiles for each pixel along a side, the tile centres around it */
  const between = (tiles) =>
    Array.from({ length: tiles * detail }, (_, pixel) => {
      const place = Math.min(Math.max((pixel + 0.5) / detail - 0.5, 0), tiles - 1);
      return { tile: Math.floor(pixel / detail), low: Math.floor(place), high: Math.ceil(place), part: place % 1 };
    });
  const columns = between(width);
  let at = 0;
  for (const row of between(height)) {
    const [above, below] = [row.low * width, row.high * width];
    for (const { tile, low, high, part } of columns) {
      const upper = light[above + low] * (1 - part) + light[above + high] * part;
      const lower = light[below + low] * (1 - part) + light[below + high] * part;
      const brightness = upper * (1 - row.part) + lower * row.part;
      const colour = colours.get(terrain[row.tile * width + tile]) ?? desaturate(DEFAULT_COLOUR);
      for (let channel = 0; channel < 3; channel++) image.data[at++] = colour[channel] * brightness;
      image.data[at++] = 255;
    }
  }
  return new TilePicture(image, map);
}
