// Small parts that several panels use.

/** @import {Child} from "./dom.js" */
/** @import {Palette} from "./palette.js" */

import { h } from "./dom.js";
import { SHAPES } from "./palette.js";

const ICONS = {
  play: "M4 2L14 8L4 14Z",
  pause: "M3 2H6.5V14H3ZM9.5 2H13V14H9.5Z",
  back: "M3 3H5V13H3ZM13 3V13L6 8Z",
  forward: "M11 3H13V13H11ZM3 3V13L10 8Z",
  cancel: "M4.4 3L8 6.6L11.6 3L13 4.4L9.4 8L13 11.6L11.6 13L8 9.4L4.4 13L3 11.6L6.6 8L3 4.4Z",
};

/** @param {keyof ICONS} icon @param {string} label @param {() => void} onclick */
export function iconButton(icon, label, onclick) {
  const picture = h("svg", { viewBox: "0 0 16 16" }, h("path", { d: ICONS[icon] }));
  return h(`button.icon.${icon}`, { title: label, "aria-label": label, onclick }, picture);
}

/** A kind of unit as it is on the map. @param {Palette} palette @param {number} kind @param {number | null} owner */
export function badge(palette, kind, owner) {
  const outline = h("path", {
    d: SHAPES[palette.shapeOf(kind)].path,
    fill: palette.ofUnit(kind, owner),
  });
  return h("svg.badge", { viewBox: "-1.3 -1.3 2.6 2.6" }, outline);
}

/** Nothing if it has no rows. @param {string} title @param {Child[]} rows */
export function section(title, rows) {
  return rows.length > 0 && h("section", { "aria-label": title }, h("h3", {}, title), ...rows);
}

/**
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => void} choose
 */
export function switcher(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) =>
    h("button", { "aria-pressed": String(value === chosen), onclick: () => choose(value) }, text),
  );
  return h("div.switcher", { role: "group", "aria-label": label }, ...buttons);
}
