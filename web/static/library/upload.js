import { apiUrl, get } from "../common/api.js";
import { sleep } from "../common/async.js";

/** @import { Replay } from "../common/types.js" */
/** @typedef {(stage: string, share?: number) => void} Progress */

const POLL_MS = 500;

/**
 * Sends one file, retries while the server is busy, and follows the decoding to its end.
 * @param {File} file
 * @param {Progress} report
 * @param {AbortSignal} signal stops the sending; a file that the server has is decoded regardless
 * @returns {Promise<{ replay: Replay, isNew: boolean }>}
 */
export async function upload(file, report, signal) {
  let answer = await post(file, report, signal);
  while (answer.status === 503) {
    report("Waiting for the server");
    await sleep(1000 * (Number(answer.getResponseHeader("Retry-After")) || 2));
    answer = await post(file, report, signal);
  }
  if (answer.status >= 300 || !answer.response) {
    throw new Error(answer.response?.detail ?? `The server answered ${answer.status}.`);
  }
  /** @type {Replay} */
  let replay = answer.response;
  while (replay.status === "decoding") {
    report("Decoding", replay.progress);
    await sleep(POLL_MS);
    replay = await get(`/replays/${replay.id}`);
  }
  if (replay.status === "failed") throw new Error(replay.warnings.join(" "));
  return { replay, isNew: answer.status !== 200 };
}

/**
 * Unlike fetch, XMLHttpRequest tells how much has been sent.
 * @param {File} file
 * @param {Progress} report
 * @param {AbortSignal} signal
 * @returns {Promise<XMLHttpRequest>}
 */
function post(file, report, signal) {
  signal.throwIfAborted();
  report("Uploading", 0);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.open("POST", apiUrl("/replays", { name: file.name }));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => report("Uploading", total ? loaded / total : undefined);
    request.upload.onload = () => {
      signal.removeEventListener("abort", abort);
      report("Decoding");
    };
    request.onload = () => resolve(request);
    request.onabort = () => reject(signal.reason);
    request.onerror = () =>
      reject(new Error("The connection broke. The server may have stopped, or the file is too large for it."));
    request.send(file);
  });
}
