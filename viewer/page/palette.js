// The colour and outline of each player and each kind of unit.

/** @import {Setup} from "./protocol.js" */

const NEUTRAL = "#b3bac4";
/** Seats take these in order, unless a player is named after one. */
const COLORS = new Map([
  ["red", "#f2594b"],
  ["blue", "#4aa3ff"],
  ["yellow", "#f5cf47"],
  ["purple", "#b083f7"],
  ["green", "#6fdc6a"],
  ["orange", "#ff9a3d"],
  ["teal", "#38d6c4"],
  ["pink", "#ff8ac6"],
]);

/** SVG paths that fill the square from -1 to 1. Those that turn point to the right. */
export const SHAPES = {
  Circle: { turns: true, path: "M1 0A1 1 0 1 1 1 -.001Z" },
  Arrow: { turns: true, path: "M1.25 0L-.1 .8L-.85 1L-.65 0L-.85 -1L-.1 -.8Z" },
  Diamond: { turns: true, path: "M1.15 0L0 .95L-1.05 0L0 -.95Z" },
  Hexagon: { turns: true, path: "M1.05 0L.53 .92H-.53L-1.05 0L-.53 -.92H.53Z" },
  Square: { turns: true, path: "M-.9 -.75H.6L.85 -.5V-.16H1.25V.16H.85V.5L.6 .75H-.9Z" },
  Cross: { turns: false, path: "M-.4 -1H.4V-.4H1V.4H.4V1H-.4V.4H-1V-.4H-.4Z" },
  Star: {
    turns: false,
    path: "M0 -1.05L.32 -.36L1.08 -.26L.52 .26L.66 1L0 .64L-.66 1L-.52 .26L-1.08 -.26L-.32 -.36Z",
  },
  Wings: {
    turns: true,
    path: "M1.15 0L.2 .35L-.55 1.1L-.55 .3L-1 .4L-.8 0L-1 -.4L-.55 -.3L-.55 -1.1L.2 -.35Z",
  },
  Block: { turns: false, path: "M-.78 -.94H.78L.94 -.78V.78L.78 .94H-.78L-.94 .78V-.78Z" },
  Tower: { turns: false, path: "M-.42 -.94H.42L.94 -.42V.42L.42 .94H-.42L-.94 .42V-.42Z" },
  Crystal: {
    turns: false,
    path: "M-.75 .9L-1 -.1L-.6 -.5L-.35 -.1L-.3 -.65L.1 -1L.45 -.55L.45 0L.75 -.35L1 .1L.7 .9Z",
  },
  Dome: { turns: false, path: "M-1 .3C-1 -1.4 1 -1.4 1 .3H.5V1H-.5V.3Z" },
  Spikes: { turns: false, path: "M-1.2 1L-.8 -1L-.4 1L0 -1L.4 1L.8 -1L1.2 1Z" },
  Flag: { turns: false, path: "M-.9 1V-1H-.6L1.25 -.82L-.6 -.62V1Z" },
  Figure: { turns: false, path: "M-.85 -.4C-.85 -1.2 .85 -1.2 .85 -.4V1H.2V.65H-.2V1H-.85Z" },
};

/** @typedef {keyof typeof SHAPES} Shape */

/** @type {Shape[]} For kinds that their pack gives no shape. */
const SPARE_SHAPES = ["Circle", "Arrow", "Diamond", "Hexagon", "Square", "Cross", "Wings", "Star"];

export class Palette {
  /** @param {Setup} setup */
  constructor({ players, kinds }) {
    const named = players.map(({ name }) => COLORS.get(name.toLowerCase()));
    const spare = [...COLORS.values()].filter((color) => !named.includes(color));
    this.players = named.map(
      (color, seat) => color ?? spare.shift() ?? `hsl(${seat * 137.5} 70% 65%)`,
    );
    this.kinds = kinds;
    /** @type {Map<number, Shape>} */
    this.lent = new Map();
  }

  /** @param {number | null} owner */
  ofPlayer(owner) {
    return owner === null ? NEUTRAL : this.players[owner];
  }

  /** @param {number} kind @param {number | null} owner */
  ofUnit(kind, owner) {
    return this.kinds[kind].color ?? this.ofPlayer(owner);
  }

  /** Spare shapes go to kinds as they turn up, so that those in a match differ. @param {number} kind */
  shapeOf(kind, isBuilding = false) {
    const own = /** @type {Shape | null} */ (this.kinds[kind].shape) ?? this.lent.get(kind);
    const shape =
      own ?? (isBuilding ? "Block" : SPARE_SHAPES[this.lent.size % SPARE_SHAPES.length]);
    if (!own) this.lent.set(kind, shape);
    return shape;
  }
}
