// What differs between the two sides of a desync. Clicking a difference finds its unit.

/** @import {Field} from "./field.js" */
/** @import {Difference, Panels, Report, Send} from "./protocol.js" */

import { h } from "./dom.js";
import { number } from "./format.js";
import { section, switcher } from "./widgets.js";

/** @param {Field} field @param {Report} report @param {Send} send */
export function differences({ camera }, { tick, count, differences, notes }, send) {
  /** @param {Difference} difference */
  const row = ({ unit, at, subject, name, here, there, writtenBy }) => {
    const onclick = () => {
      if (at) camera.centreOn(at);
      send({ type: "select", units: unit === null ? [] : [unit] });
    };
    return h(
      "button.difference",
      { onclick },
      h("span.row", {}, h("b.grow", {}, name), h("span.dim", {}, subject)),
      h("span.row", {}, h("span.dim.grow", {}, "here"), h("code", {}, here)),
      h("span.row", {}, h("span.dim.grow", {}, "there"), h("code", {}, there)),
      writtenBy.length > 0 && h("span.row.dim", {}, `written by ${writtenBy.join(" and ")}`),
    );
  };
  const unlisted = count - differences.length;
  const remarks =
    unlisted > 0 ? [`${number(unlisted)} more; tercio diff --all lists them.`, ...notes] : notes;
  const title = `Tick ${number(tick)}: ${number(count)} ${count === 1 ? "difference" : "differences"}`;
  return section(title, [
    h("div.differences", {}, ...differences.map(row)),
    ...remarks.map((text) => h("p.dim", {}, text)),
  ]);
}

/** @param {string[]} sides @param {Panels} panels @param {Send} send */
export function sidePicker(sides, panels, send) {
  const picker = switcher("State", [...sides.entries()], panels.side ?? 0, (side) =>
    send({ type: "side", side }),
  );
  return h(
    "div.timeline",
    {},
    h("span.dim", {}, "State"),
    picker,
    h("span.tick", {}, `tick ${number(panels.tick)}`),
  );
}
