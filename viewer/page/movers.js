// Slides units or projectiles from where they were drawn to where the newest frame has them.

import { INDEX_MASK } from "./frame.js";

/** Faster than this many cells a tick is a teleport. */
const FASTEST = 3;
/** Slower than this is jostling, which turns nobody round. */
const SLOWEST_TURN = 0.03;

/** Rows of three words, of which the first is an id and the second a place. */
export class Movers {
  count = 0;
  /** @type {Uint32Array} */
  words = new Uint32Array();
  /** Where each row is drawn now. */
  x = new Float32Array();
  y = new Float32Array();
  /** In radians; NaN until it has moved or struck. */
  heading = new Float32Array();
  #fromX = new Float32Array();
  #fromY = new Float32Array();
  /** By index. An entry counts only if its row still has the same id. */
  #rows = new Int32Array(1024);

  /** @param {number} cellsAStep @param {boolean} isSideView */
  constructor(cellsAStep, isSideView) {
    this.isSideView = isSideView;
    this.cellsAStep = cellsAStep;
  }

  /** @param {number} id @returns {number} Its row, or -1. */
  rowOf(id) {
    const row = this.#rows[id & INDEX_MASK];
    return this.words[row * 3] === id ? row : -1;
  }

  /** @param {Uint32Array} words @param {number} ticks Since the last frame; 0 after a jump. */
  accept(words, ticks) {
    const count = words.length / 3;
    const [x, y, heading] = [0, 1, 2].map(() => new Float32Array(count));
    let highest = 0;
    for (let row = 0; row < count; row++) {
      const id = words[row * 3];
      const place = words[row * 3 + 1];
      const old = this.rowOf(id);
      x[row] = (place & 0xffff) * this.cellsAStep;
      y[row] = (place >>> 16) * this.cellsAStep;
      heading[row] = old < 0 ? NaN : this.heading[old];
      highest = Math.max(highest, id & INDEX_MASK);
      if (old < 0 || ticks === 0) continue;
      const was = this.words[old * 3 + 1];
      const right = x[row] - (was & 0xffff) * this.cellsAStep;
      const down = y[row] - (was >>> 16) * this.cellsAStep;
      const pace = Math.sqrt(right * right + down * down) / ticks;
      if (pace > FASTEST) continue;
      const turns = this.isSideView ? Math.abs(right) / ticks > SLOWEST_TURN : pace > SLOWEST_TURN;
      if (turns) heading[row] = Math.atan2(this.isSideView ? 0 : down, right);
      x[row] = this.x[old];
      y[row] = this.y[old];
    }
    if (highest >= this.#rows.length) this.#rows = new Int32Array(highest * 2);
    for (let row = 0; row < count; row++) this.#rows[words[row * 3] & INDEX_MASK] = row;
    Object.assign(this, { count, words, x, y, heading });
    [this.#fromX, this.#fromY] = [x.slice(), y.slice()];
  }

  /** @param {number} progress From 0, where they were when the frame came, to 1. */
  slide(progress) {
    const { words, x, y, cellsAStep } = this;
    for (let row = 0; row < this.count; row++) {
      const place = words[row * 3 + 1];
      x[row] = this.#fromX[row] + ((place & 0xffff) * cellsAStep - this.#fromX[row]) * progress;
      y[row] = this.#fromY[row] + ((place >>> 16) * cellsAStep - this.#fromY[row]) * progress;
    }
  }

  /** @param {number} place @returns {[number, number]} In cells. */
  pointOf(place) {
    return [(place & 0xffff) * this.cellsAStep, (place >>> 16) * this.cellsAStep];
  }
}
