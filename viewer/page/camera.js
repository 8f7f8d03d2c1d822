// Which part of the map is in view. Pixels here are the canvas's, not CSS's.

/** @import {Point} from "./protocol.js" */

/** In CSS pixels a cell. */
const CLOSEST = 96;

export class Camera {
  /** The cell in the middle of the view. */
  x = 0;
  y = 0;
  /** Pixels a cell. */
  scale = 1;
  width = 1;
  height = 1;
  hasMoved = true;

  /** @param {number} mapWidth @param {number} mapHeight @param {number} border */
  constructor(mapWidth, mapHeight, border) {
    this.inner = 1 - 2 * border;
    this.mapWidth = mapWidth;
    this.mapHeight = mapHeight;
  }

  /** The pixel at which the map's left edge is. */
  get left() {
    return Math.round(this.width / 2 - this.x * this.scale);
  }

  get top() {
    return Math.round(this.height / 2 - this.y * this.scale);
  }

  /** The scale at which the whole map just fits. */
  get fittingScale() {
    return Math.min(this.width / this.mapWidth, this.height / this.mapHeight) * this.inner;
  }

  /** @param {Point} pixel @returns {Point} */
  toMap([x, y]) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toPixel([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @param {Point} point */
  centreOn([x, y], scale = this.scale) {
    const closest = CLOSEST * devicePixelRatio;
    this.scale = clamp(scale, Math.min(this.fittingScale, closest), closest);
    this.x = keepInView(x, this.mapWidth, (this.inner * this.width) / this.scale);
    this.y = keepInView(y, this.mapHeight, (this.inner * this.height) / this.scale);
    this.hasMoved = true;
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    if (right || down) this.centreOn([this.x + right / this.scale, this.y + down / this.scale]);
  }

  /** Keeps what is at the pixel where it is. @param {Point} pixel @param {number} factor */
  zoom(pixel, factor) {
    const point = this.toMap(pixel);
    this.centreOn(point, this.scale * factor);
    const [right, down] = [pixel[0] - this.width / 2, pixel[1] - this.height / 2];
    this.centreOn([point[0] - right / this.scale, point[1] - down / this.scale]);
  }

  fit() {
    this.centreOn([0, 0], this.fittingScale);
  }
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} middle @param {number} side @param {number} span */
function keepInView(middle, side, span) {
  const margin = span / 2;
  return margin * 2 >= side ? side / 2 : clamp(middle, margin, side - margin);
}
