// The top of the page: the players and their counters, whose fog it is, and the time.

/** @import {Field} from "./field.js" */
/** @import {Panels, Send} from "./protocol.js" */

import { h, valueOf } from "./dom.js";
import { amount, clock } from "./format.js";
import { iconButton, switcher } from "./widgets.js";

const PLAYING_SPEEDS = [0.5, 1, 2, 4];

/** @param {Field} field @param {Panels} panels @param {Send} send */
export function header({ setup, palette }, panels, send) {
  const players = setup.players.map(({ name }, seat) => {
    const counters = (panels.counters[seat] ?? []).map(({ name, value, limit }) => {
      const text = limit === null ? amount(value) : `${amount(value)}/${amount(limit)}`;
      return h("span.counter", { "data-name": name }, h("b", {}, text), name);
    });
    return h(
      "div.player",
      { "--color": palette.ofPlayer(seat) },
      h("span.name", {}, name),
      ...counters,
    );
  });
  return [
    h("img", { src: "icon.svg", alt: "Tercio" }),
    h("h1", {}, setup.name),
    h("div.players", {}, ...players),
    !setup.seat && fogPicker(setup.players, panels.eyes, send),
    !setup.replay && h("span.time", {}, clock(panels.tick, setup.tickRate)),
    setup.seat && playButton(panels, send),
    setup.seat?.setsPace && speedPicker(PLAYING_SPEEDS, panels, send),
    ...(panels.desk?.decrees ?? []).map(({ id, name, description, unavailable }) => {
      const onclick = () => confirm(`${name}?`) && send({ type: "decree", ability: id });
      return h(
        "button",
        { title: unavailable ?? description, disabled: unavailable !== null, onclick },
        name,
      );
    }),
    h(
      "button",
      { onclick: () => (!setup.seat || confirm("Leave the match?")) && send({ type: "quit" }) },
      "Quit",
    ),
  ];
}

/** @param {Panels} panels @param {Send} send */
export function playButton({ isPlaying }, send) {
  return iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", () =>
    send({ type: "play", playing: !isPlaying }),
  );
}

/** @param {number[]} speeds @param {Panels} panels @param {Send} send */
export function speedPicker(speeds, panels, send) {
  /** @type {[number, string][]} */
  const choices = speeds.map((speed) => [speed, `${speed}×`]);
  return switcher("Speed", choices, panels.speed, (speed) => send({ type: "speed", speed }));
}

/** @param {{name: string}[]} players @param {number | null} eyes @param {Send} send */
function fogPicker(players, eyes, send) {
  const onchange = (/** @type {Event} */ event) =>
    send({ type: "watch", player: valueOf(event) ? Number(valueOf(event)) : null });
  const options = players.map(({ name }, seat) => h("option", { value: String(seat) }, name));
  const picker = h(
    "select",
    { value: String(eyes ?? ""), onchange },
    h("option", { value: "" }, "everyone"),
    ...options,
  );
  return h("label", {}, "Seen by", picker);
}
