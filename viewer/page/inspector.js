// The selection, and everything about its first unit.

/** @import {Field} from "./field.js" */
/** @import {Attribute, Order, Panels, Send, Task, Unit} from "./protocol.js" */

import { h } from "./dom.js";
import { number, seconds } from "./format.js";
import { badge, iconButton, section } from "./widgets.js";

/** @param {Field} field @param {NonNullable<Panels["selection"]>} selection @param {Send} send */
export function inspector({ setup, palette }, { kinds, unit }, send) {
  const owner = unit.owner === null ? "neutral" : setup.players[unit.owner].name;
  const group = kinds.map(({ kind, count }) =>
    h("span.chip", {}, badge(palette, kind, unit.owner), `${count} ${setup.kinds[kind].name}`),
  );
  /** @param {Order} order @param {number | null} place */
  const cancel = ({ ability, name }, place) =>
    unit.owner === setup.seat?.player &&
    iconButton("cancel", `Cancel ${name}`, () =>
      send({ type: "cancel", unit: unit.id, ability, place }),
    );
  const { running = [], queue = [], passengers = [] } = unit.plans ?? {};
  const abilities = [...Map.groupBy(running, ({ ability }) => ability).values()].sort(
    ([a], [b]) => Number(a.isPassive) - Number(b.isPassive),
  );
  return [
    (kinds.length > 1 || kinds[0].count > 1) && section("Selected", [h("div.chips", {}, ...group)]),
    h(
      "section.unit",
      {},
      badge(palette, unit.kind, unit.owner),
      h(
        "div.grow",
        {},
        h("h2", {}, setup.kinds[unit.kind].name),
        h(
          "span.dim",
          {},
          `${unit.handle} · ${owner} · at ${unit.at.map((axis) => axis.toFixed(1)).join(", ")}`,
        ),
      ),
      unit.description && h("p.dim", {}, unit.description),
    ),
    section(
      "Running",
      abilities.map((tasks) =>
        h(
          "div",
          {},
          h(
            "div.row",
            {},
            ...order(tasks[0]),
            tasks[0].isPassive ? h("span.chip.dim", {}, "passive") : cancel(tasks[0], null),
          ),
          ...tasks.filter(isFirstAt).map(waiting),
        ),
      ),
    ),
    section(
      "Queue",
      queue.map((it, place) =>
        h("div.row", {}, h("span.dim", {}, String(place + 1)), ...order(it), cancel(it, place + 1)),
      ),
    ),
    section(
      "Inside",
      passengers.map((name) => h("div.row", {}, name)),
    ),
    section(
      "Effects",
      [...Map.groupBy(unit.effects, (it) => [it.name, it.source, it.seconds].join()).values()].map(
        effect,
      ),
    ),
    section("Attributes", unit.attributes.map(attribute)),

    section(
      "Tags",
      unit.tags.length > 0
        ? [h("div.chips", {}, ...unit.tags.map((tag) => h("span.chip", {}, tag)))]
        : [],
    ),
  ];
}

/** @param {Order} order */
function order({ name, target }) {
  return [h("span.grow", {}, name), h("span.dim", {}, target && `→ ${target.name}`)];
}

/** A task that listens for events has a coroutine of its own. @param {Task} task @param {number} place @param {Task[]} all */
function isFirstAt({ task, seconds }, place, all) {
  return all.findIndex((other) => other.task === task && other.seconds === seconds) === place;
}

/** @param {Task} task */
function waiting({ task, seconds: left }) {
  const label = h("span.grow", {}, "waits on ", h("code", {}, task));
  return task !== null && h("div.row.detail", {}, label, left !== null && seconds(left));
}

/** @param {Attribute} attribute */
function attribute({ name, value, base, modifiers }) {
  const shown = h("b", { class: value !== base && "changed" }, number(value));
  const line = h(
    "div.row",
    {},
    h("span.grow", {}, name),
    h("span.dim", {}, value !== base && `base ${number(base)}`),
    shown,
  );
  const details = modifiers.map(({ effect, change }) =>
    h("div.row.detail", {}, h("span.grow", {}, effect), change),
  );
  return h("div", { "data-name": name }, line, ...details);
}

/** @param {Unit["effects"]} alike */
function effect(alike) {
  const [{ name, source, seconds: left }] = alike;
  const stacks = alike.reduce((sum, it) => sum + it.stacks, 0);
  const title = h("span.grow", {}, stacks > 1 ? `${name} ×${stacks}` : name);
  return h(
    "div.row",
    {},
    title,
    h("span.dim", {}, source && `from ${source}`),
    left !== null && seconds(left),
  );
}
