// Hands each frame to the map and to the panels.

/** @import {Frame} from "./frame.js" */
/** @import {Panels, Sample, Send, Setup} from "./protocol.js" */

import { abilityBar, controlList } from "./bar.js";
import { differences, sidePicker } from "./desync.js";
import { byId, h, render } from "./dom.js";
import { Field } from "./field.js";
import { sentence } from "./format.js";
import { Graphs } from "./graphs.js";
import { header } from "./header.js";
import { Input } from "./input.js";
import { inspector } from "./inspector.js";
import { Timeline } from "./timeline.js";

export class Page {
  /** @param {Setup} setup @param {Send} send */
  constructor(setup, send) {
    this.setup = setup;
    this.send = send;
    this.field = new Field(setup);
    this.input = new Input(this.field, send);
    this.timeline = new Timeline(send);
    this.graphs =
      setup.replay &&
      new Graphs(setup.replay, this.field.palette, (tick) => this.timeline.seek(tick));
    document.title = `${setup.name} · Tercio`;
    const report = setup.evidence?.report;
    render(byId("desync"), report && differences(this.field, report, send));
    render(byId("controls"), controlList(setup));
    const suspect = report?.differences.find(({ unit }) => unit !== null)?.unit;
    if (typeof suspect === "number") send({ type: "select", units: [suspect] });
    if (setup.replay || setup.seat?.setsPace) send({ type: "play", playing: true });
  }

  /** @param {Frame} frame @param {Panels} panels */
  accept(frame, panels) {
    const { setup, field, send } = this;
    if (frame.hasJumped) this.timeline.arrive();
    render(byId("header"), ...header(field, panels, send));
    render(
      byId("footer"),
      setup.replay && this.timeline.view(setup.replay, setup.tickRate, panels),
      setup.evidence && sidePicker(setup.evidence.sides, panels, send),
      setup.seat && panels.desk && abilityBar(panels.desk, setup.seat.controls, send),
    );
    field.accept(frame, panels);
    render(
      byId("inspector"),
      ...(panels.selection ? inspector(field, panels.selection, send) : []),
    );
    render(byId("graphs"), ...(this.graphs?.view(panels.tick) ?? []));
    this.showBanner(panels.notice);
    byId("action").dataset.stance = panels.desk?.stance.type ?? "idle";
    panels.messages.forEach(toast);
  }

  /** @param {Sample[]} samples */
  plot(samples) {
    this.graphs?.accept(samples);
    render(byId("graphs"), ...(this.graphs?.view(this.field.panels?.tick ?? 0) ?? []));
  }

  /** The match's result, if it has one, over a line of news. @param {string | null} news */
  showBanner(news) {
    const { seat, players } = this.setup;
    const winner = this.field.panels?.outcome?.winner;
    const ours = seat && (players[seat.player].team === winner ? "Victory" : "Defeat");
    const result =
      winner !== undefined && (winner === null ? "A draw" : (ours ?? `${winner} wins`));
    render(
      byId("banner"),
      (result || news) &&
        h("div", {}, result && h("h2", {}, result), news && h("p", {}, sentence(news))),
    );
  }
}

/** @param {string} message */
function toast(message) {
  const [log, text] = [byId("messages"), sentence(message)];
  [...log.children].find((old) => old.textContent === text)?.remove();
  const line = Object.assign(document.createElement("p"), {
    textContent: text,
    onanimationend: () => line.remove(),
  });
  log.append(line);
}
