// The map and all that is on it. It paints only while something moves.

/** @import {Frame} from "./frame.js" */
/** @import {Panels, Point, Setup} from "./protocol.js" */

import { Camera, clamp } from "./camera.js";
import { byId, contextOf } from "./dom.js";
import { Sparks, drawShots } from "./effects.js";
import { PLACE_STEPS } from "./frame.js";
import { Fog, Ground } from "./ground.js";
import { Minimap } from "./minimap.js";
import { Movers } from "./movers.js";
import { PING_MILLISECONDS, drawOverlay } from "./overlay.js";
import { Palette } from "./palette.js";
import { Units } from "./units.js";

/** A slide takes a little longer than its ticks, so that a late frame does not show as a halt. */
const SLACK = 1.25;
/** In CSS pixels a second, and a cell. */
const [PAN_SPEED, PLAYING_SCALE] = [900, 26];
const SIDE_ROWS = 14;
/** How much of the view may lie beyond each edge of the map. */
const BORDER = 0.02;
const MINIMAP_MILLISECONDS = 250;

export class Field {
  /** @type {Panels | null} */
  panels = null;
  /** @type {Point} In canvas pixels. */
  mouse = [0, 0];
  /** @type {Point} Right and up, from keys that the page reads itself. */
  pan = [0, 0];
  /** @type {{at: Point, born: number} | null} */
  ping = null;
  needsPaint = true;
  pens = {
    ground: contextOf("ground", { alpha: false }),
    fog: contextOf("fog"),
    action: contextOf("action"),
  };
  sparks = new Sparks();
  #tick = 0;
  #slide = { start: 0, milliseconds: 0, ticks: 0 };
  #progress = 1;
  #lastAnimated = 0;
  #minimapDue = 0;
  #isMinimapStale = false;

  /** @param {Setup} setup */
  constructor(setup) {
    const cellsAStep = Math.max(setup.width, setup.height) / PLACE_STEPS;
    this.setup = setup;
    this.palette = new Palette(setup);
    this.camera = new Camera(setup.width, setup.height, setup.isSideView ? 0 : BORDER);
    this.ground = new Ground(setup);
    this.fog = new Fog(setup);
    this.units = new Units(cellsAStep, this.palette, setup.isSideView);
    this.shots = new Movers(cellsAStep, setup.isSideView);
    this.minimap = new Minimap(this);
    new ResizeObserver(() => this.#resize()).observe(byId("field"));
    requestAnimationFrame((now) => this.#animate(now));
  }

  /** @param {Frame} frame @param {Panels} panels */
  accept(frame, panels) {
    const [now, isFirst] = [performance.now(), this.panels === null];
    const left = this.#slide.milliseconds - (now - this.#slide.start);
    const ticks = frame.hasJumped ? 0 : frame.tick - this.#tick;
    // The same tick again, with another selection, carries on with the slide that is under way.
    const milliseconds =
      ticks > 0 ? (ticks * 1000 * SLACK) / (this.setup.tickRate * panels.speed) : left;
    this.#slideTo(now);
    for (const [movers, words] of /** @type {const} */ ([
      [this.units, frame.units],
      [this.shots, frame.shots],
    ])) {
      movers.accept(words, frame.hasJumped ? 0 : Math.max(ticks, 1));
    }
    this.units.dress(frame.looks);
    this.fog.accept(frame.fog, frame.hasJumped);
    if (frame.hasJumped) [this.sparks.all, this.#minimapDue] = [[], 0];
    this.sparks.accept(frame.sparks, frame.tick / this.setup.tickRate, this.units, this.palette);
    this.#slide = { start: now, milliseconds, ticks };
    [this.#tick, this.#progress, this.panels, this.needsPaint] = [frame.tick, 0, panels, true];
    if (!panels.isPlaying) this.#minimapDue = 0;
    if (isFirst) this.#resize(true);
  }

  /** @param {number} now */
  paint(now) {
    const { camera, pens } = this;
    this.#slideTo(now);
    if (this.panels?.desk?.canSelect === false) this.#follow();
    if (camera.hasMoved) this.ground.draw(pens.ground, camera);
    if (camera.hasMoved || this.fog.hasChanged) this.fog.draw(pens.fog, camera);
    pens.action.clearRect(0, 0, camera.width, camera.height);
    this.units.draw(pens.action, camera);
    drawShots(pens.action, camera, this.shots);
    this.sparks.draw(
      pens.action,
      camera,
      (this.#tick - (1 - this.#progress) * this.#slide.ticks) / this.setup.tickRate,
    );
    if (this.panels) drawOverlay(pens.action, this, this.panels, now);
    if (now >= this.#minimapDue) {
      this.minimap.draw();
      this.#minimapDue = now + MINIMAP_MILLISECONDS;
    } else if (camera.hasMoved) {
      this.#minimapDue = Math.min(this.#minimapDue, now + MINIMAP_MILLISECONDS / 5);
    }
    const isPinging = this.ping !== null && now - this.ping.born < PING_MILLISECONDS;
    // A minimap that waits for its turn needs one more paint.
    this.#isMinimapStale = this.#minimapDue !== now + MINIMAP_MILLISECONDS;
    [this.needsPaint, camera.hasMoved] = [this.#progress < 1 || isPinging, false];
  }

  /** @param {number} now */
  #animate(now) {
    const step = (Math.min(now - this.#lastAnimated, 100) / 1000) * PAN_SPEED * devicePixelRatio;
    const [right, up] = this.panels?.desk?.pan ?? [0, 0];
    this.camera.pan((right + this.pan[0]) * step, -(up + this.pan[1]) * step);
    this.#lastAnimated = now;
    if (
      this.needsPaint ||
      this.camera.hasMoved ||
      (this.#isMinimapStale && now >= this.#minimapDue)
    )
      this.paint(now);
    requestAnimationFrame((next) => this.#animate(next));
  }

  /** @param {number} now */
  #slideTo(now) {
    const { start, milliseconds } = this.#slide;
    this.#progress = milliseconds > 0 ? clamp((now - start) / milliseconds, 0, 1) : 1;
    this.units.slide(this.#progress);
    this.shots.slide(this.#progress);
  }

  /** Keeps a player who has nothing to select in the middle. */
  #follow() {
    const row = this.units.rowOf(this.panels?.selection?.unit.id ?? -1);
    if (row >= 0) this.camera.centreOn(this.units.middleOf(row));
  }

  #resize(isFirst = false) {
    const { camera } = this;
    const { clientWidth, clientHeight } = byId("field");
    [camera.width, camera.height] = [clientWidth, clientHeight].map((side) =>
      Math.max(Math.round(side * devicePixelRatio), 1),
    );
    for (const { canvas } of Object.values(this.pens))
      [canvas.width, canvas.height] = [camera.width, camera.height];
    if (isFirst) this.#aim();
    else camera.centreOn([camera.x, camera.y]);
    this.paint(performance.now());
  }

  /** A player starts among their units, a desync at its first difference, and a replay far off. */
  #aim() {
    const { camera, units, setup } = this;
    const own = [...units.x.keys()].filter((row) => units.lookOf(row).owner === setup.seat?.player);
    const mean = (/** @type {Float32Array} */ axis) =>
      own.reduce((sum, row) => sum + axis[row], 0) / own.length;
    /** @type {Point | null | undefined} */
    const focus =
      own.length > 0
        ? [mean(units.x), mean(units.y)]
        : setup.evidence?.report?.differences.find(({ at }) => at)?.at;
    const near = setup.isSideView
      ? camera.height / Math.min(setup.height, SIDE_ROWS)
      : PLAYING_SCALE * devicePixelRatio;
    if (focus) camera.centreOn(focus, near);
    else camera.fit();
  }
}
