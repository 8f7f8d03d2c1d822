// A player's ability bar, and the list of controls. Both come wholly from the pack.

/** @import {Ability, Control, Desk, Send, Setup} from "./protocol.js" */

import { h } from "./dom.js";
import { amount, inputName, seconds, sentence } from "./format.js";
import { section } from "./widgets.js";

/** @type {[string, string[][]][]} */
const CAMERA_CONTROLS = [
  ["Zoom", [["Wheel"]]],
  ["Whole map", [["Home"]]],
];
/** @type {[string, string[][]][]} */
const ONLOOKER_CONTROLS = [
  ["Inspect a unit", [["Click"]]],
  ["Pan", [["Drag"], ["W", "A", "S", "D"]]],
];
/** @type {[string, string[][]][]} */
const REPLAY_CONTROLS = [
  ["Play or pause", [["Space"]]],
  ["Step; with Shift, 10 s", [["Key.Left", "Key.Right"]]],
];

/** @param {Desk} desk @param {Control[]} controls @param {Send} send */
export function abilityBar({ buttons, stance }, controls, send) {
  const controlOf = (/** @type {number | null} */ action) =>
    controls.find(({ id }) => id === action);
  const keyOf = (/** @type {number | null} */ action) => {
    const inputs = controlOf(action)?.bindings[0] ?? [];
    return inputs.map(inputName).join(" ");
  };
  const aimed = buttons.find(
    ({ ability }) => stance.type === "aiming" && ability.id === stance.ability,
  );
  const prompt = aimed
    ? `${aimed.ability.name}: click a target`
    : stance.type === "choosing"
      ? `${controlOf(stance.action)?.name}: click one, or press its number`
      : buttons.length === 0 && "Select your units to give them orders.";
  const views = buttons.map((button, place) => {
    const key =
      stance.type === "choosing" ? (place < 9 ? String(place + 1) : "") : keyOf(button.action);
    return abilityButton(button.ability, key, button === aimed, send);
  });
  return h(
    "div.bar",
    {},
    h("div.abilities", { role: "toolbar", "aria-label": "Abilities" }, ...views),
    prompt && h("p.prompt", { class: buttons.length > 0 && "floating" }, prompt),
  );
}

/** @param {Setup} setup */
export function controlList({ seat, replay }) {
  /** @type {[string, string[][]][]} */
  const own = seat
    ? seat.controls.map(({ name, bindings }) => [name, bindings])
    : ONLOOKER_CONTROLS;
  const rows = [...own, ...CAMERA_CONTROLS, ...(replay ? REPLAY_CONTROLS : [])].map(
    ([name, bindings], place) => {
      const ways = new Set(bindings.map((inputs) => inputs.map(inputName).join(" ")));
      const title = seat?.controls[place]?.description ?? null;
      return h(
        "div.row",
        { title },
        h("span.grow", {}, name),
        ...[...ways].map((way) => h("kbd", {}, way)),
      );
    },
  );
  return section("Controls", rows);
}

/** It stays pressable when it is refused: the simulation has the last word. @param {Ability} ability @param {string} key @param {boolean} isAimed @param {Send} send */
function abilityButton(ability, key, isAimed, send) {
  const { id, name, description, cost, unavailable, cooldown_seconds: cooldown } = ability;
  const prices = cost.filter(([, price]) => price !== 0);
  const short = prices
    .map(([what, price]) => `${amount(Math.abs(price))}\u2009${[...what][0].toLowerCase()}`)
    .join(" ");
  const tip = h(
    "span.tip",
    { role: "tooltip" },
    h("b", {}, name),
    description && h("span", {}, description),
    prices.length > 0 &&
      h(
        "span.cost",
        {},
        prices.map(([what, price]) => `${amount(Math.abs(price))} ${what}`).join(" · "),
      ),
    unavailable && h("span.refusal", {}, sentence(unavailable)),
  );
  const props = {
    class: [unavailable && "unavailable", ability.is_active && "active", isAimed && "aimed"]
      .filter(Boolean)
      .join(" "),
    "aria-label": name,
    "--cooldown": ability.cooldown_fraction,
    onclick: () => send({ type: "choose", ability: id }),
  };
  const foot = h(
    "span.foot",
    {},
    h("span.cost", {}, cooldown > 0 ? seconds(cooldown) : short),
    key && h("kbd", {}, key),
  );
  return h("button.ability", props, h("span.label", {}, name), foot, tip);
}
