// Paints each look once for the current zoom, so that a unit costs one copy.

/** @import {Look} from "./frame.js" */
/** @import {Palette} from "./palette.js" */

import { scratch } from "./dom.js";
import { Mark } from "./frame.js";
import { SHAPES } from "./palette.js";

const HEADINGS = 24;
const MOST_KEPT = 512;
const LARGEST_PIXELS = 2048;
const INK = "#0b0f14";
export const SELECTED = "#b8ff9e";
export const DIFFERING = "#ff4fd8";

export class Sprites {
  /** @type {Map<string, HTMLCanvasElement[]>} */
  #painted = new Map();
  #scale = 0;

  /** @param {Palette} palette @param {boolean} isSideView */
  constructor(palette, isSideView) {
    this.palette = palette;
    this.isSideView = isSideView;
  }

  /**
   * @param {Look} look @param {number} scale
   * @returns {(heading: number) => HTMLCanvasElement} The unit's middle is the canvas's.
   */
  of(look, scale) {
    if (scale !== this.#scale || this.#painted.size > MOST_KEPT) this.#painted.clear();
    this.#scale = scale;
    const [width, height] = [look.width, look.height].map((side) =>
      Math.min(Math.round(side * scale), LARGEST_PIXELS),
    );
    const key = [look.kind, look.owner, look.marks, width, height].join();
    const turned = this.#painted.get(key) ?? [];
    this.#painted.set(key, turned);
    const isBuilding = (look.marks & Mark.building) !== 0;
    const shape = this.palette.shapeOf(look.kind, isBuilding);
    const steps = this.isSideView ? 2 : SHAPES[shape].turns && !isBuilding ? HEADINGS : 1;
    return (heading) => {
      const step = Math.round((heading / (2 * Math.PI) + 1) * steps) % steps;
      return (turned[step] ??= this.#paint(
        look,
        shape,
        [width, height],
        (step / steps) * 2 * Math.PI,
      ));
    };
  }

  /** @param {Look} look @param {keyof SHAPES} shape @param {number[]} size @param {number} heading */
  #paint({ kind, owner, marks }, shape, [width, height], heading) {
    const [rx, ry] = [width / 2, height / 2];
    const radius = Math.min(rx, ry);
    const reach = marks & (Mark.glowing | Mark.flying | Mark.differing) ? 2 : 1.3;
    const rim = marks === 0 ? 0 : 3 * devicePixelRatio;
    const pen = scratch(
      2 * Math.ceil(rx * reach + rim + 0.5),
      2 * Math.ceil(ry * reach + rim + 0.5),
    );
    const color = this.palette.ofUnit(kind, owner);
    pen.translate(pen.canvas.width / 2, pen.canvas.height / 2);
    pen.lineJoin = "round";
    const turn = this.isSideView
      ? new DOMMatrix().scale(Math.cos(heading), 1)
      : new DOMMatrix().rotate((heading * 180) / Math.PI);
    const outline = (/** @type {number} */ size) => {
      const path = new Path2D();
      path.addPath(new Path2D(SHAPES[shape].path), turn.scale(rx * size, ry * size));
      return path;
    };
    const body = outline(marks & Mark.building || this.isSideView ? 1 : 0.9);

    if (marks & Mark.glowing) {
      const glow = pen.createRadialGradient(0, 0, radius * 0.6, 0, 0, radius * 2);
      glow.addColorStop(0, "#ffe9a0e0");
      glow.addColorStop(1, "#ffe9a000");
      pen.fillStyle = glow;
      pen.fillRect(-radius * 2, -radius * 2, radius * 4, radius * 4);
    }
    if (marks & Mark.selected) ring(pen, marks, [rx, ry], 1.22, SELECTED);
    if (marks & Mark.differing) ring(pen, marks, [rx, ry], 1.7, DIFFERING);
    if (marks & (Mark.faint | Mark.remembered)) pen.globalAlpha = 0.5;
    if (!this.isSideView) {
      const drop = marks & Mark.flying ? radius * 0.7 : Math.min(radius * 0.16, this.#scale * 0.12);
      pen.save();
      pen.translate(drop * 0.6, drop);
      pen.fillStyle = "#00000059";
      pen.fill(body);
      pen.restore();
    }
    const light = pen.createLinearGradient(0, -ry, 0, ry);
    light.addColorStop(0, "#ffffff50");
    light.addColorStop(0.5, "#ffffff00");
    light.addColorStop(1, "#00000040");
    for (pen.fillStyle of [color, light]) pen.fill(body);
    pen.strokeStyle = INK;
    pen.lineWidth = Math.min(radius * 0.14, this.#scale * 0.06);
    pen.stroke(body);

    const hasRoof = marks & Mark.building && shape !== "Crystal";
    if (hasRoof) {
      pen.fillStyle = "#0b0f14a8";
      pen.fill(outline(0.72));
    }
    if (shape === "Figure" || (this.isSideView && shape === "Dome")) {
      pen.fillStyle = INK;
      for (const x of [0.05, 0.5])
        pen.fillRect(x * rx * Math.cos(heading) - rx * 0.09, -ry * 0.45, rx * 0.18, ry * 0.36);
    } else if (radius >= 7 * devicePixelRatio && !this.isSideView && shape !== "Crystal") {
      const name = this.palette.kinds[kind].name;
      const isSpelt = hasRoof && rx >= 22 * devicePixelRatio;
      const fontPixels = isSpelt
        ? Math.min(radius * 0.32, (rx * 2.1) / name.length)
        : radius * (hasRoof ? 0.8 : 0.85);
      Object.assign(pen, {
        font: `700 ${fontPixels}px system-ui, sans-serif`,
        textAlign: "center",
        textBaseline: "middle",
      });
      pen.fillStyle = hasRoof ? "#ffffffe6" : "#0b0f14c0";
      pen.fillText(isSpelt ? name : ([...name][0] ?? ""), 0, fontPixels * 0.06, rx * 1.3);
    }
    return pen.canvas;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} marks @param {number[]} half @param {number} size @param {string} color */
function ring(pen, marks, [rx, ry], size, color) {
  pen.beginPath();
  if (marks & Mark.building) pen.roundRect(-rx - 2, -ry - 2, 2 * rx + 4, 2 * ry + 4, rx * 0.15);
  else pen.ellipse(0, 0, rx * size + 1, ry * size + 1, 0, 0, 2 * Math.PI);
  Object.assign(pen, {
    strokeStyle: color,
    fillStyle: `${color}24`,
    lineWidth: 1.5 * devicePixelRatio,
  });
  pen.fill();
  pen.stroke();
}
