import { fill, h } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { icon } from "../common/icons.js";
import { pluralise } from "../site/wording.js";
import { upload } from "./upload.js";

/** @import { Picked } from "./choose-files.js" */
/** @typedef {"added" | "already there" | "failed" | "stopped"} Result */

const AT_ONCE = 3;

/**
 * Uploads files a few at a time, and shows the result of each.
 * @param {import("../common/types.js").Game[]} games
 * @param {() => void} onAdded
 */
export function uploadPanel(games, onAdded) {
  /** @param {string} name in lower case */
  const isFinishedReplay = (name) =>
    games.some((game) => name !== game.unfinished && game.extensions.some((extension) => name.endsWith(extension)));
  const summary = h("span", { class: "summary", role: "status" });
  const overall = h("progress", { "aria-label": "All files" });
  const stop = h("button", { onclick: stopAll }, "Stop");
  const retry = h("button", { onclick: retryFailed }, "Try again");
  const close = h(
    "button",
    { class: "quiet square", "aria-label": "Close the uploads", onclick: reset },
    icon("close"),
  );
  // Running uploads come first, then the failed ones.
  const [active, failed, finished] = [h("ul"), h("ul"), h("ul")];
  const element = h(
    "section",
    { class: "uploads card", "aria-label": "Uploads", hidden: true },
    h("header", {}, summary, overall, stop, retry, close),
    h("div", { class: "files" }, active, failed, finished),
  );

  /** @type {Picked[]} */
  const waiting = [];
  /** @type {Picked[]} */
  const unsent = [];
  /** @type {Map<Result, number>} */
  const tally = new Map();
  let skipped = 0;
  let controller = new AbortController();

  const remaining = () => waiting.length + active.childElementCount;
  addEventListener("beforeunload", (event) => {
    if (waiting.length > 0 || active.querySelector("[data-sending]")) event.preventDefault();
  });

  /** @param {Picked[]} files */
  function add(files) {
    for (const file of files) {
      // A file that was chosen by itself is always sent, because its content decides what it is.
      if (!file.inFolder || isFinishedReplay(file.name.toLowerCase())) waiting.push(file);
      else skipped++;
    }
    element.hidden = false;
    advance();
  }

  function advance() {
    waiting.splice(0, AT_ONCE - active.childElementCount).forEach(send);
    const done = [...tally.values()].reduce((sum, count) => sum + count, 0);
    const total = done + remaining();
    const parts = [...tally].filter(([, count]) => count).map(([result, count]) => `${formatNumber(count)} ${result}`);
    if (skipped) parts.push(`${pluralise(skipped, "other file")} passed over`);
    const lead = remaining()
      ? `${formatNumber(done)} of ${pluralise(total, "file")}`
      : total
        ? pluralise(total, "file")
        : "No replays found";
    fill(summary, h("strong", {}, lead), " ", h("span", { class: "muted" }, parts.join(" · ")));
    overall.value = total && done / total;
    overall.hidden = stop.hidden = !remaining();
    close.hidden = remaining() > 0;
    retry.hidden = remaining() > 0 || unsent.length === 0;
  }

  /** @param {Picked} file */
  async function send(file) {
    const line = uploadLine(file.name);
    const { signal } = controller;
    active.append(line.element);
    try {
      const { replay, isNew } = await upload(await file.open(), line.progress, signal);
      line.succeed(replay, isNew);
      finished.prepend(line.element);
      count(isNew ? "added" : "already there", 1);
      onAdded();
    } catch (error) {
      const stopped = error === signal.reason;
      line.fail(stopped ? "Stopped." : /** @type {Error} */ (error).message);
      failed.append(line.element);
      unsent.push(file);
      count(stopped ? "stopped" : "failed", 1);
    }
    advance();
  }

  /**
   * @param {Result} result
   * @param {number} files
   */
  function count(result, files) {
    tally.set(result, (tally.get(result) ?? 0) + files);
  }

  function stopAll() {
    count("stopped", waiting.length);
    waiting.splice(0).forEach((file) => unsent.push(file));
    controller.abort();
    controller = new AbortController();
    advance();
  }

  function retryFailed() {
    tally.delete("failed");
    tally.delete("stopped");
    fill(failed);
    add(unsent.splice(0));
  }

  function reset() {
    element.hidden = true;
    tally.clear();
    skipped = unsent.length = 0;
    [failed, finished].forEach((list) => fill(list));
  }

  return { element, add };
}

/** @param {string} name */
function uploadLine(name) {
  const mark = h("span", { class: "mark" }, h("span", { class: "spinner" }));
  const state = h("span", { class: "state" });
  const element = h("li", {}, mark, h("span", { class: "clip", title: name }, name), state);
  /** @type {(tone: string, picture: "check" | "warning", ...content: import("../common/dom.js").Child[]) => void} */
  const end = (tone, picture, ...content) => {
    element.className = tone;
    fill(mark, icon(picture));
    fill(state, content);
  };
  return {
    element,
    /** @type {import("./upload.js").Progress} */
    progress(stage, share) {
      element.toggleAttribute("data-sending", stage !== "Decoding");
      fill(state, h("progress", { value: share, "aria-label": stage }), ` ${stage}`);
    },
    /**
     * @param {import("../common/types.js").Replay} replay
     * @param {boolean} isNew
     */
    succeed(replay, isNew) {
      const open = h("a", { href: `/replays/${replay.id}` }, `Open ${replay.map?.name ?? "it"}`);
      if (!isNew) end("", "check", "Already in the library. ", open);
      else if (replay.status === "partial")
        end("warn", "warning", `Added in part. ${replay.warnings.join(" ")} `, open);
      else end("good", "check", "Added. ", open);
    },
    /** @param {string} reason */
    fail: (reason) => end("bad", "warning", reason),
  };
}
