// A replay's graphs, with a line a player. Clicking one seeks.

/** @import {Palette} from "./palette.js" */
/** @import {Sample, Setup} from "./protocol.js" */

import { h } from "./dom.js";
import { amount } from "./format.js";

const [WIDTH, HEIGHT] = [142, 44];

export class Graphs {
  /** @type {Sample[]} */
  #samples = [];
  /** @type {string[][]} By graph, then by player. */
  #lines = [];

  /** @param {NonNullable<Setup["replay"]>} replay @param {Palette} palette @param {(tick: number) => void} seek */
  constructor(replay, palette, seek) {
    this.replay = replay;
    this.palette = palette;
    this.seek = seek;
  }

  /** @param {Sample[]} samples */
  accept(samples) {
    this.#samples.push(...samples);
    this.#lines = this.replay.graphs.map((_, graph) => {
      const all = this.#samples.flatMap(({ values }) => values[graph]);
      const [least, most] = [Math.min(0, ...all), Math.max(1, ...all)];
      const y = (/** @type {number} */ value) =>
        (HEIGHT - 3 - ((value - least) / (most - least)) * (HEIGHT - 8)).toFixed(1);
      return this.palette.players.map(
        (_, seat) =>
          `M${this.#samples.map(({ tick, values }) => `${this.#x(tick)} ${y(values[graph][seat])}`).join("L")}`,
      );
    });
  }

  /** @param {number} now */
  view(now) {
    const { first, last, graphs } = this.replay;
    const latest = this.#samples.findLast(({ tick }) => tick <= now);
    const onclick = (/** @type {Event} */ event) => {
      const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      const { clientX } = /** @type {MouseEvent} */ (event);
      const share = (clientX - left) / width;
      this.seek(Math.max(first, Math.round(first + share * (last - first))));
    };
    return this.#lines.map((lines, graph) => {
      const values = (latest?.values[graph] ?? []).map((value, seat) =>
        h("b", { "--color": this.palette.ofPlayer(seat) }, amount(value)),
      );
      const paths = lines.map((d, seat) => h("path", { d, stroke: this.palette.ofPlayer(seat) }));
      const cursor = h("line", { x1: this.#x(now), x2: this.#x(now), y1: 0, y2: HEIGHT });
      const plot = h(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", onclick },
        cursor,
        ...paths,
      );
      return h(
        "section.graph",
        { "aria-label": graphs[graph] },
        h("h3", {}, graphs[graph]),
        plot,
        h(
          "div.row",
          {},
          latest?.tick !== now && h("span.dim", { title: "At the last sample" }, "≈"),
          ...values,
        ),
      );
    });
  }

  /** @param {number} tick */
  #x(tick) {
    const { first, last } = this.replay;
    return (((tick - first) / Math.max(last - first, 1)) * WIDTH).toFixed(1);
  }
}
