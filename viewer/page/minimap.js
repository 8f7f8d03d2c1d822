// The whole map, small. Pressing on it moves the camera.

/** @import {Field} from "./field.js" */
/** @import {Point} from "./protocol.js" */

import { contextOf } from "./dom.js";

/** In CSS pixels. */
const [WIDEST, TALLEST] = [296, 176];

export class Minimap {
  pen = contextOf("minimap");

  /** @param {Field} field */
  constructor(field) {
    const { width, height } = field.setup;
    const { canvas } = this.pen;
    this.field = field;
    this.scale = Math.min(WIDEST / width, TALLEST / height) * devicePixelRatio;
    [canvas.width, canvas.height] = [width, height].map((cells) => Math.ceil(cells * this.scale));
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      canvas.setPointerCapture(event.pointerId);
      field.camera.centreOn(this.pointOf(event));
    };
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf({ offsetX, offsetY }) {
    return [(offsetX * devicePixelRatio) / this.scale, (offsetY * devicePixelRatio) / this.scale];
  }

  draw() {
    const { pen, scale } = this;
    const { ground, fog, units, camera } = this.field;
    const { width, height } = pen.canvas;
    pen.fillStyle = "#2c4266";
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingEnabled = scale < 2;
    pen.drawImage(ground.image, 0, 0, width, height);
    pen.imageSmoothingEnabled = true;
    if (fog.isOn) pen.drawImage(fog.pen.canvas, 0, 0, width, height);
    for (const look of units.order) units.drawDots(pen, look, { left: 0, top: 0, scale });
    const [x, y] = camera.toMap([0, 0]);
    Object.assign(pen, { strokeStyle: "#ffffffcc", lineWidth: devicePixelRatio });
    const zoom = scale / camera.scale;
    pen.strokeRect(
      Math.round(x * scale) + 0.5,
      Math.round(y * scale) + 0.5,
      Math.round(camera.width * zoom),
      Math.round(camera.height * zoom),
    );
  }
}
