// Draws units, with their health and labels. Those too small to have a shape are dots.

/** @import {Camera} from "./camera.js" */
/** @import {Look} from "./frame.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Point} from "./protocol.js" */

import { amount } from "./format.js";
import { FULL_HEALTH, Mark, NO_HEALTH } from "./frame.js";
import { Movers } from "./movers.js";
import { DIFFERING, SELECTED, Sprites } from "./sprites.js";

/** In CSS pixels across. */
const [SMALLEST_SHAPE, SMALLEST_WITH_HEALTH, SMALLEST_TARGET] = [6, 8, 12];
const HEALTH_COLORS = ["#f2594b", "#f5cf47", "#6fdc6a"];

export class Units extends Movers {
  /** @type {Look[]} */
  looks = [];
  /** @type {number[][]} The rows that have each look. */
  rowsByLook = [];
  /** @type {number[]} Looks from the lowest to the highest. */
  order = [];

  /** @param {number} cellsAStep @param {Palette} palette @param {boolean} isSideView */
  constructor(cellsAStep, palette, isSideView) {
    super(cellsAStep, isSideView);
    this.palette = palette;

    this.sprites = new Sprites(palette, isSideView);
  }

  /** Call it after `accept`. @param {Look[]} looks */
  dress(looks) {
    const layer = (/** @type {number} */ look) =>
      (looks[look].marks & Mark.flying) - (looks[look].marks & Mark.building);
    this.looks = looks;
    this.order = [...looks.keys()].sort(
      (a, b) => layer(a) - layer(b) || looks[a].kind - looks[b].kind,
    );
    this.rowsByLook = looks.map(() => []);
    for (let row = 0; row < this.count; row++)
      this.rowsByLook[this.words[row * 3 + 2] >>> 8].push(row);
  }

  /** @param {number} row */
  lookOf(row) {
    return this.looks[this.words[row * 3 + 2] >>> 8];
  }

  /** The middle of its picture. @param {number} row @returns {Point} */
  middleOf(row) {
    return [this.x[row], this.y[row] - this.#lift(this.lookOf(row))];
  }

  /** The id of the unit drawn at a point, or nearly. @param {Point} point @param {number} scale */
  pick([x, y], scale) {
    const least = (SMALLEST_TARGET * devicePixelRatio) / scale;
    let [found, nearest] = [-1, 1];
    for (let row = 0; row < this.count; row++) {
      const look = this.lookOf(row);
      const across = Math.abs(x - this.x[row]) / Math.max(look.width, least);
      const along = Math.abs(y - this.y[row] + this.#lift(look)) / Math.max(look.height, least);
      // A unit that stands at a building wins over it.
      const distance =
        look.marks & Mark.building
          ? Math.max(across, along) <= 0.5
            ? 0.99
            : 1
          : Math.hypot(across, along) * 1.7;
      if (distance < nearest) [found, nearest] = [row, distance];
    }
    return found < 0 ? null : this.words[found * 3];
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    const { left, top, scale } = camera;
    const { x, y, heading } = this;
    /** @type {[Look, number[]][]} */
    const captioned = [];
    for (const number of this.order) {
      const look = this.looks[number];
      const pixels = (Math.max(look.width, look.height) * scale) / devicePixelRatio;
      if (pixels < SMALLEST_SHAPE) {
        this.drawDots(pen, number, camera);
        continue;
      }
      const margin = Math.max(look.width, look.height) * scale * 2;
      const [[west, north], [east, south]] = [
        camera.toMap([-margin, -margin]),
        camera.toMap([camera.width + margin, camera.height + margin]),
      ];
      const rows = this.rowsByLook[number].filter(
        (row) => x[row] > west && x[row] < east && y[row] > north && y[row] < south,
      );
      const [spriteFor, lift] = [this.sprites.of(look, scale), this.#lift(look)];
      for (const row of rows) {
        if (Number.isNaN(heading[row]))
          heading[row] = this.isSideView || x[row] < camera.mapWidth / 2 ? 0 : Math.PI;
        const sprite = spriteFor(heading[row]);
        pen.drawImage(
          sprite,
          Math.round(left + x[row] * scale) - sprite.width / 2,
          Math.round(top + (y[row] - lift) * scale) - sprite.height / 2,
        );
      }
      if (pixels >= SMALLEST_WITH_HEALTH) captioned.push([look, rows]);
    }
    for (const [look, rows] of captioned) {
      if (!this.isSideView) this.#drawHealth(pen, camera, look, rows);
      if (!Number.isNaN(look.label)) this.#drawLabels(pen, camera, look, rows);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} number Of a look. @param {{left: number, top: number, scale: number}} placing */
  drawDots(pen, number, { left, top, scale }) {
    const look = this.looks[number];
    const least = (look.marks & Mark.differing ? 5 : 2) * devicePixelRatio;
    const [width, height] = [look.width, look.height].map((side) =>
      Math.round(Math.max(side * scale * 0.85, least)),
    );
    const [west, north] = [left - width / 2, top - height / 2 - this.#lift(look) * scale];
    pen.fillStyle =
      look.marks & Mark.differing
        ? DIFFERING
        : look.marks & Mark.selected
          ? SELECTED
          : this.palette.ofUnit(look.kind, look.owner);
    for (const row of this.rowsByLook[number]) {
      pen.fillRect(
        Math.round(west + this.x[row] * scale),
        Math.round(north + this.y[row] * scale),
        width,
        height,
      );
    }
  }

  /** Over the hurt and the selected. @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Look} look @param {number[]} rows */
  #drawHealth(pen, { left, top, scale }, look, rows) {
    const width = Math.round(look.width * scale * 0.9);
    const height = Math.round(Math.min(Math.max(scale * 0.1, 2), 4 * devicePixelRatio));
    const shownBelow = look.marks & Mark.selected ? NO_HEALTH : FULL_HEALTH;
    const health = (/** @type {number} */ row) => this.words[row * 3 + 2] & 0xff;
    const shown = rows.filter((row) => health(row) < shownBelow);
    ["#0b0f14", ...HEALTH_COLORS].forEach((color, pass) => {
      pen.fillStyle = color;
      for (const row of shown) {
        const share = health(row) / FULL_HEALTH;
        if (pass > 0 && pass !== (share < 0.3 ? 1 : share < 0.6 ? 2 : 3)) continue;
        const x = Math.round(left + this.x[row] * scale - width / 2);
        const y = Math.round(top + (this.y[row] - look.height * 0.5 - 0.1) * scale) - height;
        pen.fillRect(x, y, pass === 0 ? width : Math.ceil(width * share), height);
      }
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Look} look @param {number[]} rows */
  #drawLabels(pen, camera, look, rows) {
    const [text, size] = [amount(look.label), Math.max(camera.scale * 0.26, 10 * devicePixelRatio)];
    Object.assign(pen, {
      font: `700 ${size}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    const width = pen.measureText(text).width + size * 0.8;
    for (const row of rows) {
      const [x, y] = camera.toPixel([this.x[row], this.y[row] + look.height * 0.55]);
      pen.beginPath();
      pen.roundRect(x - width / 2, y - size * 0.65, width, size * 1.3, size * 0.4);
      pen.fillStyle = "#0b0f14e6";
      pen.fill();
      pen.fillStyle = "#fff";
      pen.fillText(text, x, y + size * 0.05);
    }
  }

  /** From the side, a position is at the feet. @param {Look} look */
  #lift(look) {
    return this.isSideView ? look.height / 2 : 0;
  }
}
