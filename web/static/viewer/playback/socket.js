/** @import { Entity } from "../../common/types.js" */

/** @typedef {{ op: "key", epoch: number, t: number, entities: Entity[] }} Key */
/** @typedef {{ op: "delta", epoch: number, t: number, set: Entity[], gone: number[] }} Delta */
/** @typedef {Key | Delta | { op: "end", epoch: number, t: number } | { op: "error", detail: string }} Message */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * Opens a WebSocket that reconnects by itself. What is sent while it is down is dropped.
 * @param {() => URL} address
 * @param {{ open?: () => void, close: (event: CloseEvent) => void, message: (message: any) => void }} on
 */
export function openSocket(address, on) {
  /** @type {WebSocket} */
  let socket;
  let [wait, timer] = [FIRST_RETRY_MS, 0];

  function connect() {
    socket = new WebSocket(address().href.replace(/^http/, "ws"));
    socket.onopen = on.open ?? null;
    socket.onmessage = (event) => {
      wait = FIRST_RETRY_MS;
      on.message(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      timer = setTimeout(connect, wait);
      wait = Math.min(2 * wait, LAST_RETRY_MS);
      on.close(event);
    };
  }

  connect();
  return {
    /** @param {object} message */
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}
