// What the player's own hand adds to the map: the box, the building site, orders and clicks.

/** @import {Field} from "./field.js" */
/** @import {Panels, Site} from "./protocol.js" */

import { line } from "./effects.js";
import { Mark } from "./frame.js";
import { SELECTED } from "./sprites.js";

export const PING_MILLISECONDS = 400;

/** @param {CanvasRenderingContext2D} pen @param {Field} field @param {Panels} panels @param {number} now */
export function drawOverlay(pen, field, { desk, selection }, now) {
  const { camera, units, mouse, ping } = field;
  Object.assign(pen, {
    strokeStyle: SELECTED,
    fillStyle: `${SELECTED}1c`,
    lineWidth: devicePixelRatio,
  });

  const [plans, row] = [selection?.unit.plans, units.rowOf(selection?.unit.id ?? -1)];
  if (plans && row >= 0) {
    const orders = [...plans.running.filter((task) => !task.isPassive), ...plans.queue];
    const stops = orders.flatMap(({ target }) => (target ? [camera.toPixel(target.at)] : []));
    pen.setLineDash([4 * devicePixelRatio, 5 * devicePixelRatio]);
    line(pen, camera.toPixel(units.middleOf(row)), ...stops);
    pen.setLineDash([]);
    for (const [x, y] of stops) pen.strokeRect(x - 3, y - 3, 6, 6);
  }
  if (desk?.stance.type === "boxing") {
    const [x, y] = camera.toPixel(desk.stance.from);
    pen.fillRect(x, y, mouse[0] - x, mouse[1] - y);
    pen.strokeRect(x, y, mouse[0] - x, mouse[1] - y);
  }
  if (ping && now - ping.born < PING_MILLISECONDS) {
    pen.beginPath();
    pen.arc(
      ...camera.toPixel(ping.at),
      Math.min(1 - (now - ping.born) / PING_MILLISECONDS, 1) * 16 * devicePixelRatio,
      0,
      2 * Math.PI,
    );
    pen.stroke();
  }
  if (desk?.stance.type === "aiming" && desk.stance.site) drawSite(pen, field, desk.stance.site);
}

/** @param {CanvasRenderingContext2D} pen @param {Field} field @param {Site} site */
function drawSite(
  pen,
  { camera, units, setup },
  { kind, bounds: [left, top, right, bottom], fits },
) {
  const [width, height] = [right - left, bottom - top];
  const look = {
    kind,
    owner: setup.seat?.player ?? null,
    marks: Mark.building | Mark.faint,
    width,
    height,
    label: NaN,
  };
  const sprite = units.sprites.of(look, camera.scale)(0);
  const [x, y] = camera.toPixel([left + width / 2, top + height / 2]);
  const color = fits === null ? "#f5cf47" : fits ? SELECTED : "#ff3b30";
  const [across, along] = [width * camera.scale, height * camera.scale];
  pen.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
  Object.assign(pen, { strokeStyle: color, fillStyle: `${color}40` });
  pen.fillRect(x - across / 2, y - along / 2, across, along);
  pen.strokeRect(x - across / 2, y - along / 2, across, along);
}
