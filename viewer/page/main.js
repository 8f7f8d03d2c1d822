// Connects to the process that served the page.

/** @import {Frame} from "./frame.js" */
/** @import {Message, Send} from "./protocol.js" */

import { readFrame } from "./frame.js";
import { Page } from "./page.js";

/** @type {Page | undefined} */
export let page;

const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
/** @type {Frame | undefined} It waits for the panels that follow it. */
let frame;
let lastWords = "The connection to Tercio is lost.";

/** @type {Send} */
function send(request) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

socket.binaryType = "arraybuffer";
socket.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data instanceof ArrayBuffer) {
    frame = readFrame(data);
    return;
  }
  const { setup, panels, samples, farewell } = /** @type {Message} */ (JSON.parse(data));
  if (setup) page = new Page(setup, send);
  if (samples) page?.plot(samples);
  if (farewell) lastWords = farewell.reason ?? "Tercio has stopped. You can close this tab.";
  if (panels && frame) {
    page?.accept(frame, panels);
    requestAnimationFrame(() => send({ type: "ready" }));
  }
};
socket.onclose = () => {
  document.body.classList.add("ended");
  page?.showBanner(lastWords);
};
