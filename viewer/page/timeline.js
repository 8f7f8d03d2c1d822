// A replay's buttons and its timeline.

/** @import {Panels, Send, Setup} from "./protocol.js" */

import { h, valueOf } from "./dom.js";
import { clock, number } from "./format.js";
import { playButton, speedPicker } from "./header.js";
import { iconButton } from "./widgets.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** A drag asks for ticks faster than they can be found, so only the latest waits its turn. */
export class Timeline {
  /** @type {number | null} Where the thumb is, until the replay has caught up with it. */
  #wanted = null;
  /** @type {number | null} */
  #asked = null;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {number} tick */
  seek(tick) {
    this.#wanted = tick;
    if (this.#asked === null) this.send({ type: "seek", tick: (this.#asked = tick) });
  }

  /** Call it when a frame has jumped. */
  arrive() {
    const next = this.#wanted === this.#asked ? null : this.#wanted;
    this.#wanted = this.#asked = null;
    if (next !== null) this.seek(next);
  }

  /** @param {NonNullable<Setup["replay"]>} replay @param {number} tickRate @param {Panels} panels */
  view({ first, last }, tickRate, panels) {
    const tick = this.#wanted ?? panels.tick;
    const slider = h("input", {
      type: "range",
      "aria-label": "Timeline",
      min: first,
      max: last,
      value: tick,
      "--played": `${(100 * (tick - first)) / Math.max(last - first, 1)}%`,
      oninput: (event) => this.seek(Number(valueOf(event))),
    });
    return h(
      "div.timeline",
      {},
      iconButton("back", "Step back", () => this.send({ type: "step", ticks: -1 })),
      playButton(panels, this.send),
      iconButton("forward", "Step forward", () => this.send({ type: "step", ticks: 1 })),
      h("span.time", {}, `${clock(panels.tick, tickRate)} / ${clock(last, tickRate)}`),
      slider,
      h("span.tick", {}, `tick ${number(panels.tick)}`),
      speedPicker(SPEEDS, panels, this.send),
    );
  }
}
