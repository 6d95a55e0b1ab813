import { prepare } from "../../../viewer/widgets/canvas.js";

/** @import { Frame } from "../../../viewer/contracts.js" */

/** A tile's height on the screen over its width. The game's half would leave most of a window empty. */
export const TILT = 0.7;

/** A picture of the tiles, laid on the diamond. */
export class TilePicture {
  #source = document.createElement("canvas");
  #tiles;
  /** The picture as the camera sees it. Turning it is slow without a graphics card, so a still camera reuses this. */
  #turned = document.createElement("canvas");
  #turnedFor = "";
  #lastView = "";

  /**
   * @param {ImageData} image with x to the right and y down
   * @param {{ width: number, height: number }} tiles
   */
  constructor(image, { width, height }) {
    Object.assign(this.#source, { width: image.width, height: image.height });
    this.#source.getContext("2d")?.putImageData(image, 0, 0);
    this.#tiles = { width, height };
  }

  /** @param {Frame} frame */
  draw({ ctx, camera, thumbnail }) {
    const view = JSON.stringify([camera.matrix, camera.width, camera.height, devicePixelRatio]);
    const isStill = view === this.#lastView;
    if (!thumbnail) this.#lastView = view;
    if (!isStill) return this.#turn(ctx, camera);
    if (view !== this.#turnedFor) this.#turn(prepare(this.#turned, camera.width, camera.height), camera);
    this.#turnedFor = view;
    ctx.drawImage(this.#turned, 0, 0, this.#turned.width / devicePixelRatio, this.#turned.height / devicePixelRatio);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame["camera"]} camera
   */
  #turn(ctx, camera) {
    ctx.save();
    camera.transform(ctx);
    ctx.drawImage(this.#source, 0, 0, this.#tiles.width, this.#tiles.height);
    ctx.restore();
  }
}
