/** @import { Bounds, Point } from "../../common/types.js" */
/** @import { Projection } from "../contracts.js" */

/** Which part of the map a canvas shows. Pixels are CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** 1 shows the whole map. */
  zoom = 1;
  /** Pixels for each unit of the projection's plane. */
  scale = 1;
  centre = { x: 0, y: 0 };
  /** From the map to pixels, in the order of a canvas transform. */
  matrix = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

  #projection;
  #closest;
  #margin;

  /**
   * @param {Bounds} bounds
   * @param {{ projection: Projection, closest: number }} game
   * @param {number} margin pixels around the whole map
   */
  constructor(bounds, { projection, closest }, margin) {
    this.bounds = bounds;
    this.#projection = projection;
    this.#closest = closest;
    this.#margin = margin;
    this.fit();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  screenX(x, y) {
    return this.matrix.a * x + this.matrix.c * y + this.matrix.e;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  screenY(x, y) {
    return this.matrix.b * x + this.matrix.d * y + this.matrix.f;
  }

  /** @param {Point} place */
  toScreen({ x, y }) {
    return { x: this.screenX(x, y), y: this.screenY(x, y) };
  }

  /** @param {Point} pixel */
  toMap(pixel) {
    const { a, b, c, d, e, f } = this.matrix;
    const [x, y, determinant] = [pixel.x - e, pixel.y - f, a * d - b * c];
    return { x: (d * x - c * y) / determinant, y: (a * y - b * x) / determinant };
  }

  /**
   * @param {Point} pixel
   * @param {number} margin
   */
  sees({ x, y }, margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /**
   * Makes a context draw in the map's units.
   * @param {CanvasRenderingContext2D} ctx
   */
  transform(ctx) {
    const { a, b, c, d, e, f } = this.matrix;
    ctx.transform(a, b, c, d, e, f);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.lookAt(this.centre);
  }

  fit() {
    const [minX, minY, maxX, maxY] = this.bounds;
    this.zoom = 1;
    this.lookAt({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 });
  }

  /** @param {Point} place */
  lookAt(place) {
    const [minX, minY, maxX, maxY] = this.bounds;
    const [a, b, c, d] = this.#projection;
    const across = Math.abs(a) * (maxX - minX) + Math.abs(c) * (maxY - minY) || 1;
    const down = Math.abs(b) * (maxX - minX) + Math.abs(d) * (maxY - minY) || 1;
    const room = (/** @type {number} */ pixels) => Math.max(1, pixels - 2 * this.#margin);
    const whole = Math.min(room(this.width) / across, room(this.height) / down);
    this.zoom = Math.max(1, Math.min(this.zoom, this.#closest / whole));
    const scale = (this.scale = whole * this.zoom);

    const x = Math.min(Math.max(place.x, minX), maxX);
    const y = Math.min(Math.max(place.y, minY), maxY);
    this.centre = { x, y };
    const e = this.width / 2 - scale * (a * x + c * y);
    const f = this.height / 2 - scale * (b * x + d * y);
    this.matrix = { a: a * scale, b: b * scale, c: c * scale, d: d * scale, e, f };
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  pan(right, down) {
    this.lookAt(this.toMap({ x: this.width / 2 - right, y: this.height / 2 - down }));
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] which stays over the same place
   */
  zoomBy(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const place = this.toMap(pixel);
    this.zoom *= factor;
    if (this.zoom <= 1 && factor < 1) {
      this.fit();
      return;
    }
    this.lookAt(this.centre);
    const moved = this.toScreen(place);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }
}
