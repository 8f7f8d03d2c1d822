// The terrain and the fog. Each is an image with a pixel a cell, on a canvas of its own that is
// painted again only when it or the camera changes.

/** @import {Camera} from "./camera.js" */
/** @import {Setup} from "./protocol.js" */

import { scratch } from "./dom.js";
import { expandRuns } from "./frame.js";

const [GROUND, WATER, WALL] = [0, 1, 2];
/** By terrain: red, green, blue, and how much the brightness varies. */
const FROM_ABOVE = [
  [43, 58, 48, 9],
  [30, 66, 98, 6],
  [88, 94, 102, 12],
];
const FROM_THE_SIDE = [
  [34, 52, 82, 0],
  [34, 90, 140, 4],
  [104, 76, 56, 14],
];
/** By sight: unexplored, explored and visible. */
const FOG = new Uint32Array(Uint8Array.of(7, 10, 14, 200, 7, 10, 14, 110, 7, 10, 14, 0).buffer);
/** Cells get their edges from this many pixels up. */
const DETAILED = 4;

export class Ground {
  /** @param {Setup} setup */
  constructor({ width, height, terrain, isSideView }) {
    this.isSideView = isSideView;
    this.cells = expandRuns(terrain, [GROUND, WATER, WALL], new Uint8Array(width * height));
    const [pixels, tones] = [new ImageData(width, height), isSideView ? FROM_THE_SIDE : FROM_ABOVE];
    this.cells.forEach((cell, at) => {
      const [x, y, tone] = [at % width, Math.floor(at / width), tones[cell]];
      const patch =
        Math.sin(x * 0.13 + 2 * Math.sin(y * 0.09)) * Math.sin(y * 0.15 + 2 * Math.sin(x * 0.07));
      const shade = tone[3] * (patch * 0.4 + (grain(at) - 0.5) * 0.25);
      for (let channel = 0; channel < 3; channel++)
        pixels.data[at * 4 + channel] = tone[channel] + shade;
      pixels.data[at * 4 + 3] = isSideView && cell === GROUND ? 0 : 255;
    });
    const pen = scratch(width, height);
    pen.putImageData(pixels, 0, 0);
    this.image = pen.canvas;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    pen.fillStyle = "#0b0f14";
    if (this.isSideView) {
      const sky = pen.createLinearGradient(0, 0, 0, camera.height);
      sky.addColorStop(0, "#16233d");
      sky.addColorStop(1, "#4a6b96");
      pen.fillStyle = sky;
    }
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.imageSmoothingEnabled = camera.scale < 2;
    cover(pen, this.image, camera);
    if (camera.scale >= DETAILED) this.#drawEdges(pen, camera);
  }

  /** Lights the top of each wall, and shades its foot and each shore. @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  #drawEdges(pen, camera) {
    const { mapWidth, mapHeight, scale, left, top } = camera;
    const [[firstX, firstY], [lastX, lastY]] = [
      camera.toMap([0, 0]),
      camera.toMap([camera.width, camera.height]),
    ];
    const [lit, shaded, shore, tufts] = [0, 1, 2, 3].map(() => new Path2D());
    const hasTufts = !this.isSideView && scale >= 3 * DETAILED;
    const lip = scale * 0.2;
    for (let y = Math.max(0, Math.floor(firstY) - 1); y < Math.min(mapHeight, lastY); y++) {
      for (let x = Math.max(0, Math.floor(firstX) - 1); x < Math.min(mapWidth, lastX); x++) {
        const at = y * mapWidth + x;
        const cell = this.cells[at];
        if (cell === GROUND) {
          if (hasTufts && grain(at + 7) < 0.07)
            addTuft(
              tufts,
              camera.toPixel([x + 0.2 + grain(at + 1) * 0.6, y + 0.3 + grain(at + 2) * 0.6]),
              scale,
            );
          continue;
        }
        const [px, py, edge] = [left + x * scale, top + y * scale, cell === WALL ? lit : shore];
        if (y > 0 && this.cells[at - mapWidth] !== cell) edge.rect(px, py, scale, lip);
        if (this.isSideView) continue;
        if (x > 0 && this.cells[at - 1] !== cell) edge.rect(px, py, lip / 2, scale);
        if (x + 1 < mapWidth && this.cells[at + 1] !== cell)
          (cell === WALL ? shaded : shore).rect(
            px + scale - lip / 2,
            py,
            cell === WALL ? lip * 1.5 : lip / 2,
            scale,
          );
        if (y + 1 < mapHeight && this.cells[at + mapWidth] !== cell)
          (cell === WALL ? shaded : shore).rect(
            px,
            py + scale - lip,
            scale,
            cell === WALL ? lip * 2.5 : lip,
          );
      }
    }
    /** @type {[Path2D, string][]} */
    const layers = [
      [tufts, "#9fd08a30"],
      [shaded, "#00000055"],
      [shore, "#9fd4ff2e"],
      [lit, this.isSideView ? "#6fbf5a" : "#ffffff26"],
    ];
    for (const [path, color] of layers) {
      pen.fillStyle = color;
      pen.fill(path);
    }
  }
}

/** Blends each pixel's opacity with its two neighbours'. @param {ImageData} image @param {number} stride */
function soften({ data, width }, stride) {
  const [old, step] = [data.slice(), stride * 4];
  for (let at = step + 3; at < data.length - step; at += 4) {
    const [before, after] = [old[at - step], old[at + step]];
    if (before === after && before === old[at]) continue;
    const column = (at >> 2) % width;
    if (column > 0 && column < width - 1) data[at] = (before + old[at] + after) / 3;
  }
}

/** Three blades of grass. @param {Path2D} path @param {number[]} root @param {number} scale */
function addTuft(path, [x, y], scale) {
  for (const lean of [-1, 0, 1]) {
    path.moveTo(x + (lean * 0.07 - 0.03) * scale, y);
    path.lineTo(x + lean * 0.17 * scale, y - (0.26 - Math.abs(lean) * 0.08) * scale);
    path.lineTo(x + (lean * 0.07 + 0.03) * scale, y);
  }
}

export class Fog {
  isOn = false;
  hasChanged = false;

  /** @param {Setup} setup */
  constructor({ width, height, hasFog }) {
    this.pixels = hasFog ? new ImageData(width, height) : new ImageData(1, 1);
    this.pen = scratch(this.pixels.width, this.pixels.height);
  }

  /** @param {Uint32Array} runs None means no change, except after a jump. @param {boolean} hasJumped */
  accept(runs, hasJumped) {
    if (runs.length === 0 && !hasJumped) return;
    expandRuns(runs, FOG, new Uint32Array(this.pixels.data.buffer));
    for (const stride of [1, this.pixels.width]) soften(this.pixels, stride);
    this.pen.putImageData(this.pixels, 0, 0);
    this.isOn = runs.length > 0;
    this.hasChanged = true;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    pen.canvas.hidden = !this.isOn;
    this.hasChanged = false;
    if (!this.isOn) return;
    pen.clearRect(0, 0, camera.width, camera.height);
    cover(pen, this.pen.canvas, camera);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {HTMLCanvasElement} image @param {Camera} camera */
function cover(pen, image, { left, top, scale, mapWidth, mapHeight }) {
  pen.drawImage(image, left, top, Math.round(mapWidth * scale), Math.round(mapHeight * scale));
}

/** From 0 to 1, and always the same for a number. @param {number} seed */
export function grain(seed) {
  const mixed = Math.imul(seed ^ (seed >>> 7), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}
