/** @import { Entity } from "../../common/types.js" */

/** @typedef {{ op: "key", epoch: number, t: number, entities: Entity[] }} Key */
/** @typedef {{ op: "delta", epoch: number, t: number, set: Entity[], gone: number[] }} Delta */
/** @typedef {Key | Delta | { op: "end", epoch: number, t: number } | { op: "error", detail: string }} Message */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * Opens a WebSocket that reconnects by itself. What is sent while it is down is dropped.
 * @param {URL} url
 * @param {{ open: () => void, close: () => void, message: (message: Message) => void }} on
 * @returns {(message: object) => void} sends
 */
export function openStream(url, on) {
  /** @type {WebSocket} */
  let socket;
  let wait = FIRST_RETRY_MS;

  function connect() {
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onopen = on.open;
    socket.onmessage = (event) => {
      wait = FIRST_RETRY_MS;
      on.message(JSON.parse(event.data));
    };
    socket.onclose = () => {
      setTimeout(connect, wait);
      wait = Math.min(2 * wait, LAST_RETRY_MS);
      on.close();
    };
  }

  connect();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
