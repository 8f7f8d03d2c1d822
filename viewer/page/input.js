// The mouse and keyboard. In a seat, whatever the pack binds goes to the server under the pack's
// names; the page keeps the camera, and an onlooker's shortcuts.

/** @import {Field} from "./field.js" */
/** @import {Point, Send} from "./protocol.js" */

import { byId } from "./dom.js";

const MOUSE_BUTTONS = ["Mouse.LeftButton", "Mouse.MiddleButton", "Mouse.RightButton"];
/** In CSS pixels. */
const CLICK_SLACK = 4;
/** @type {Record<string, Point>} */
const PAN_KEYS = { "Key.W": [0, 1], "Key.A": [-1, 0], "Key.S": [0, -1], "Key.D": [1, 0] };
/** @type {Record<string, Point>} */
const PAN_ARROWS = {
  "Key.Up": [0, 1],
  "Key.Left": [-1, 0],
  "Key.Down": [0, -1],
  "Key.Right": [1, 0],
};

export class Input {
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {{start: Point, hasMoved: boolean} | null} */
  #drag = null;

  /** @param {Field} field @param {Send} send */
  constructor(field, send) {
    this.field = field;
    this.send = send;
    this.bound = new Set(field.setup.seat?.controls.flatMap(({ bindings }) => bindings.flat()));
    const map = byId("action");
    map.onmousedown = (event) => this.#press(event);
    map.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    byId("minimap").onmousedown = (event) => this.#orderOnMinimap(event);
    map.oncontextmenu = byId("minimap").oncontextmenu = (event) => event.preventDefault();
    addEventListener("mousemove", (event) => this.#move(event));
    addEventListener("mouseup", (event) => this.#release(event));
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#set(keyName(event), false));
    addEventListener("blur", () => [...this.#down].forEach((input) => this.#set(input, false)));
    // A control that kept the focus after a click would take the next keys too.
    addEventListener(
      "click",
      ({ detail }) =>
        detail > 0 && !(document.activeElement instanceof HTMLSelectElement) && blur(),
    );
    addEventListener("change", blur);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const input = MOUSE_BUTTONS[event.button];
    event.preventDefault();
    this.#move(event);
    if (!this.bound.has(input)) {
      this.#drag = { start: this.field.mouse, hasMoved: false };
      return;
    }
    if (event.button === 2) this.#ping(this.field.camera.toMap(this.field.mouse));
    this.#point();
    this.#set(input, true);
  }

  /** @param {MouseEvent} event */
  #move({ clientX, clientY }) {
    const { field } = this;
    const { left, top } = byId("action").getBoundingClientRect();
    const [x, y] = field.mouse;
    field.mouse = [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
    if (this.#drag) {
      const { start } = this.#drag;
      this.#drag.hasMoved ||=
        Math.hypot(field.mouse[0] - start[0], field.mouse[1] - start[1]) >
        CLICK_SLACK * devicePixelRatio;
      field.camera.pan(x - field.mouse[0], y - field.mouse[1]);
    }
    const stance = field.panels?.desk?.stance.type;
    if (stance === "aiming") this.#point();
    field.needsPaint ||= stance === "boxing";
  }

  /** @param {MouseEvent} event */
  #release(event) {
    const input = MOUSE_BUTTONS[event.button];
    if (this.#drag?.hasMoved === false && event.button === 0 && !this.field.setup.seat) {
      const unit = this.#unitUnderMouse();
      this.send({ type: "select", units: unit === null ? [] : [unit] });
    }
    this.#drag = null;
    if (this.#down.has(input)) this.#point();
    this.#set(input, false);
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    this.#move(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.field.camera.zoom(this.field.mouse, Math.exp(-pixels / 500));
  }

  /** @param {MouseEvent} event */
  #orderOnMinimap(event) {
    const [input, at] = [MOUSE_BUTTONS[event.button], this.field.minimap.pointOf(event)];
    if (event.button === 0 || !this.bound.has(input)) return;
    this.send({ type: "point", at, unit: null });
    for (const isDown of [true, false]) this.#set(input, isDown);
    this.#ping(at);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const input = keyName(event);
    const isChord =
      (event.ctrlKey || event.metaKey || event.altKey) &&
      ![...this.#down].some((held) => /Control|Alt/.test(held));
    const isForControl =
      document.activeElement !== document.body && /Space|Enter|Arrow|Home|End/.test(event.code);
    if (isForControl || (isChord && !/Control|Alt/.test(input))) return;
    if (this.bound.has(input) || this.#panOf(input)) {
      if (this.bound.has(input) && !event.repeat) this.#point();
      this.#set(input, true);
    } else if (!this.#shortcut(input, event.shiftKey)) {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} input @param {boolean} isShifted @returns {boolean} Whether it is one. */
  #shortcut(input, isShifted) {
    const { panels, setup, camera } = this.field;
    const button = panels?.desk?.buttons[Number(input.slice("Key.".length)) - 1];
    const stride = isShifted ? setup.tickRate * 10 : 1;
    if (button) this.send({ type: "choose", ability: button.ability.id });
    else if (input === "Key.Home") camera.fit();
    else if (input === "Key.Space") this.send({ type: "play", playing: !panels?.isPlaying });
    else if (input === "Key.Left") this.send({ type: "step", ticks: -stride });
    else if (input === "Key.Right") this.send({ type: "step", ticks: stride });
    else return false;
    return true;
  }

  /** @param {string} input @param {boolean} isDown */
  #set(input, isDown) {
    if (this.#down.has(input) === isDown) return;
    if (isDown) this.#down.add(input);
    else this.#down.delete(input);
    const device = input.startsWith("Mouse.") ? "Mouse" : "Keyboard";
    if (this.bound.has(input)) this.send({ type: "input", device, input, value: Number(isDown) });
    const pans = [...this.#down].map((held) => this.#panOf(held) ?? [0, 0]);
    this.field.pan = [
      pans.reduce((sum, [x]) => sum + x, 0),
      pans.reduce((sum, [, y]) => sum + y, 0),
    ];
  }

  /** @param {string} input @returns {Point | undefined} */
  #panOf(input) {
    return this.bound.has(input)
      ? undefined
      : (this.field.setup.seat ? PAN_ARROWS : PAN_KEYS)[input];
  }

  #point() {
    this.send({
      type: "point",
      at: this.field.camera.toMap(this.field.mouse),
      unit: this.#unitUnderMouse(),
    });
  }

  #unitUnderMouse() {
    const { camera, units, mouse } = this.field;
    return units.pick(camera.toMap(mouse), camera.scale);
  }

  /** @param {Point} at */
  #ping(at) {
    Object.assign(this.field, { ping: { at, born: performance.now() }, needsPaint: true });
  }
}

/** By its place on the keyboard, as packs name it: `Key.W`, `Key.1`, `Key.Up`, `Key.LeftShift`. @param {KeyboardEvent} event */
function keyName({ code }) {
  return `Key.${code.replace(/^(Key|Digit|Arrow)/, "").replace(/^(Shift|Control|Alt)(Left|Right)$/, "$2$1")}`;
}

function blur() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
