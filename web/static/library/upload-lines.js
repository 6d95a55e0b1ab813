import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";

/** @import { Child } from "../common/dom.js" */

/**
 * @param {string} tone
 * @param {Node} mark
 * @param {string} name
 * @param {...Child} state
 */
function line(tone, mark, name, ...state) {
  return h(
    "li",
    { class: tone },
    h("span", { class: "mark" }, mark),
    h("span", { class: "clip", title: name }, name),
    h("span", { class: "state" }, state),
  );
}

/** @param {string} name */
export function runningLine(name) {
  const state = h("span");
  const element = line("", h("span", { class: "spinner" }), name, state);
  return {
    element,
    /** @type {import("./upload.js").Listener["progress"]} */
    progress(stage, share) {
      element.toggleAttribute("data-sending", stage !== "Decoding");
      fill(state, h("progress", { value: share, "aria-label": stage }), ` ${stage}`);
    },
  };
}

/** @param {import("../common/types.js").ArchivedFile} result */
export function resultLine({ name, outcome, detail, replay }) {
  if (outcome === "passed_over") return line("muted", icon("minus"), name, detail);
  if (!replay) return line("bad", icon("warning"), name, detail);
  const open = h("a", { href: `/replays/${replay.id}` }, `Open ${replay.map?.name ?? "it"}`);
  if (outcome === "duplicate") return line("", icon("check"), name, "Already in the library. ", open);
  if (replay.status !== "partial") return line("good", icon("check"), name, "Added. ", open);
  return line("warn", icon("warning"), name, `Added in part. ${replay.warnings.join(" ")} `, open);
}
