import { h } from "../../../common/dom.js";
import { icon } from "../../../common/icons.js";
import { VirtualList } from "../../../common/virtual-list.js";
import { countUntil } from "../../../viewer/state/events.js";

/** @import { Child } from "../../../common/dom.js" */
/** @import { Session } from "../../../viewer/state/session.js" */

/**
 * A list in time order that keeps up with the playhead. A click goes to a row's moment, and its button or Enter to its packet.
 * @template {{ t: number, packet: number }} Moment
 * @param {Session} session
 * @param {string} label
 * @param {(moment: Moment) => Child[]} describe
 * @param {(moment: Moment) => void} [onChoose]
 */
export function momentList(session, label, describe, onChoose) {
  /** @type {Moment[]} */
  let moments = [];
  let passed = -1;
  const list = new VirtualList({
    label,
    role: "listbox",
    rowHeight: 24,
    row: (index) =>
      h(
        "div",
        { class: index < passed ? "aoe-moment" : "aoe-moment ahead", role: "option" },
        h("time", {}, session.clock.format(moments[index].t)),
        h("span", { class: "clip" }, describe(moments[index])),
        h("span", { class: "to-packet", title: "Open its packet (Enter)" }, icon("bytes")),
      ),
    onChoose(index) {
      session.seek(moments[index].t);
      onChoose?.(moments[index]);
      update(false);
    },
  });
  /** @param {number} index */
  const openPacket = (index) => moments[index] && session.openPacket(moments[index].packet);
  list.element.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest(".to-packet")) openPacket(list.indexAt(event));
  });
  list.element.addEventListener("keydown", ({ key }) => key === "Enter" && openPacket(list.chosen));

  /** @param {boolean} [scroll] rows must not slide from under a pointer that is about to click */
  function update(scroll = !list.element.matches(":hover")) {
    const now = countUntil(moments, session.t);
    if (now === passed) return;
    passed = now;
    list.refresh(moments.length);
    if (scroll) list.centre(passed, 0.6);
  }

  /** @param {Moment[]} others */
  function show(others) {
    moments = others;
    passed = list.chosen = -1;
    update(true);
  }

  return { element: list.element, show, update: () => update(), redraw: () => list.refresh() };
}
