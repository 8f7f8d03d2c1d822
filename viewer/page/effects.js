// Projectiles, and the brief marks of hits, heals, deaths and cues.

/** @import {Camera} from "./camera.js" */
/** @import {Movers} from "./movers.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Point} from "./protocol.js" */
/** @import {Units} from "./units.js" */
/** @typedef {{kind: number, color: string, at: Point, from: Point, born: number}} Spark */

import { SparkKind, readOwner } from "./frame.js";
import { grain } from "./ground.js";

/** By kind, in seconds of game time, so that a paused match keeps them. */
const LIFETIMES = [0.2, 0.4, 0.6, 0.45];
const MOST_DRAWN = 400;
/** A hit from farther than this many cells leaves a tracer. */
const MELEE = 2;
/** Below this many CSS pixels a cell, a spark is only a dot. */
const DETAILED = 6;

export class Sparks {
  /** @type {Spark[]} */
  all = [];

  /** Also turns each striker toward its victim. @param {Uint32Array} words @param {number} now @param {Units} units @param {Palette} palette */
  accept(words, now, units, palette) {
    for (let word = 0; word < words.length; word += 4) {
      const [kind, detail] = [words[word] & 0xff, words[word] >>> 8];
      const [at, from] = [units.pointOf(words[word + 1]), units.pointOf(words[word + 3])];
      const row = units.rowOf(words[word + 2]);
      if (kind === SparkKind.hit && row >= 0 && words[word + 1] !== words[word + 3]) {
        units.heading[row] = Math.atan2(at[1] - from[1], at[0] - from[0]);
      }
      const color =
        kind === SparkKind.cue
          ? `hsl(${grain(detail) * 360} 90% 78%)`
          : palette.ofPlayer(readOwner(detail));
      this.all.push({ kind, color, at, from, born: now });
    }
    this.all = this.all.filter(({ kind, born }) => now - born < LIFETIMES[kind]);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {number} now */
  draw(pen, camera, now) {
    const { scale } = camera;
    const isDetailed = scale >= DETAILED * devicePixelRatio;
    pen.lineWidth = Math.max(scale * 0.06, 1);
    let room = MOST_DRAWN;
    for (let place = this.all.length - 1; place >= 0 && room > 0; place--) {
      const { kind, color, at, from, born } = this.all[place];
      const age = Math.max(now - born, 0) / LIFETIMES[kind];
      const [x, y] = camera.toPixel(at);
      if (age >= 1 || x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
      room--;
      pen.globalAlpha = 1 - age;
      pen.fillStyle = kind === SparkKind.heal ? "#8dffa8" : "#fff3c4";
      pen.strokeStyle = color;
      const size = Math.max(scale * 0.22, 2);
      if (!isDetailed) {
        pen.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
      } else if (kind === SparkKind.heal) {
        const high = y - scale * (0.3 + age * 0.6);
        pen.fillRect(x - size / 2, high - size / 6, size, size / 3);
        pen.fillRect(x - size / 6, high - size / 2, size / 3, size);
      } else if (kind === SparkKind.hit) {
        const [right, down] = [from[0] - at[0], from[1] - at[1]];
        const distance = Math.hypot(right, down) || 1;
        const [hitX, hitY] = [
          x + (right / distance) * scale * 0.3,
          y + (down / distance) * scale * 0.3,
        ];
        if (distance > MELEE) {
          const tail = Math.min(distance - 0.8, 5) * (1 - age) * (scale / distance);
          line(pen, [hitX, hitY], [hitX + right * tail, hitY + down * tail]);
        }
        pen.beginPath();
        pen.arc(hitX, hitY, size * (0.5 + age * 0.4), 0, 2 * Math.PI);
        pen.fill();
      } else {
        pen.beginPath();
        pen.arc(x, y, scale * (0.3 + Math.sqrt(age) * 0.7), 0, 2 * Math.PI);
        pen.stroke();
      }
    }
    pen.globalAlpha = 1;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Movers} shots */
export function drawShots(pen, camera, shots) {
  Object.assign(pen, {
    strokeStyle: "#ffe29a",
    lineWidth: Math.max(camera.scale * 0.13, 1.5),
    lineCap: "round",
  });
  for (let row = 0; row < shots.count; row++) {
    const [x, y] = camera.toPixel([shots.x[row], shots.y[row]]);
    if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
    const [at, ahead] = [1, 2].map((word) => shots.pointOf(shots.words[row * 3 + word]));
    const length = camera.scale * 0.4;
    line(pen, [x, y], [x - (ahead[0] - at[0]) * length, y - (ahead[1] - at[1]) * length]);
  }
  pen.lineCap = "butt";
}

/** @param {CanvasRenderingContext2D} pen @param {...Point} pixels */
export function line(pen, ...pixels) {
  pen.beginPath();
  for (const [x, y] of pixels) pen.lineTo(x, y);
  pen.stroke();
}
