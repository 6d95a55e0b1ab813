import { followRoute } from "./follow-route.js";
import { TilePicture } from "./tiles.js";

/** @import { FogTiles } from "../../../common/types.js" */
/** @import { Layer } from "../../../viewer/contracts.js" */
/** @import { Match } from "../match.js" */

export const [UNEXPLORED, EXPLORED, IN_SIGHT] = [0, 1, 2];

const OPACITY = [245, 125, 0];
const ZERO = "0".charCodeAt(0);
/** While it plays, the fog is read this many times in a real second. */
const REQUESTS_PER_SECOND = 4;

/** What one player can see. */
export class Fog {
  #match;
  /** @type {(FogTiles & { player: unknown, picture: TilePicture }) | null} */
  #sight = null;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    const { session } = match;
    const update = followRoute(session, "fog", (sight, { player }) => {
      this.#sight = sight && { ...sight, player, picture: paint(sight) };
    });
    /** @type {Layer} */
    this.layer = {
      id: "fog",
      draw: (frame) => {
        if (match.session.viewpoint == null) return;
        const step = session.playback.speed / REQUESTS_PER_SECOND;
        update({ player: match.session.viewpoint, t: session.playback.playing ? frame.t - (frame.t % step) : frame.t });
        if (this.active) this.#sight?.picture.draw(frame);
      },
    };
  }

  get active() {
    return this.#sight?.player === this.#match.session.viewpoint;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const sight = this.#sight;
    if (!sight || !this.active) return IN_SIGHT;
    return sight.tiles.charCodeAt(Math.floor(y) * sight.width + Math.floor(x)) - ZERO || UNEXPLORED;
  }
}

/** @param {FogTiles} sight */
function paint(sight) {
  const image = new ImageData(sight.width, sight.height);
  for (let tile = 0; tile < sight.tiles.length; tile++) {
    image.data[tile * 4] = 8;
    image.data[tile * 4 + 1] = 10;
    image.data[tile * 4 + 2] = 14;
    image.data[tile * 4 + 3] = OPACITY[sight.tiles.charCodeAt(tile) - ZERO];
  }
  return new TilePicture(image, sight);
}
