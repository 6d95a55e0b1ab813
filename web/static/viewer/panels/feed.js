import { h } from "../../common/dom.js";
import { press } from "../widgets/controls.js";
import { EventList } from "./event-list.js";

/** @import { GameEvent } from "../../common/types.js" */
/** @import { Panel, PanelSpec } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

/**
 * Buttons that switch kinds of event on and off.
 * @param {Session} session
 * @param {string[]} kinds
 * @param {() => void} changed
 */
export function kindFilter(session, kinds, changed) {
  const chosen = new Set(kinds.filter((kind) => !session.game.kinds[kind].off));
  const chips = kinds.map((kind) => {
    const chip = h("button", { class: "chip", onclick: toggle }, session.game.kinds[kind].title);
    function toggle() {
      if (!chosen.delete(kind)) chosen.add(kind);
      press(chip, chosen.has(kind));
      changed();
    }
    press(chip, chosen.has(kind));
    return chip;
  });
  const element = h("div", { class: "chips", role: "group", "aria-label": "Kinds of event" }, chips);
  element.hidden = kinds.length < 2;
  return { element, events: () => session.events.listed(kinds.filter((kind) => chosen.has(kind))) };
}

/**
 * A list of events with a filter by kind and by the words of their lines.
 * @param {Session} session
 * @param {string[]} kinds
 * @param {{ search: string, none: string }} wording
 * @returns {Panel}
 */
function createFeed(session, kinds, wording) {
  const list = new EventList(session, { selects: true });
  const filter = kindFilter(session, kinds, refresh);
  const search = h("input", { type: "search", placeholder: wording.search, "aria-label": wording.search });
  /** @type {Map<GameEvent, string>} */
  const texts = new Map();
  search.addEventListener("input", refresh);
  session.on("settings", () => texts.clear());

  /** @param {GameEvent} event */
  function textOf(event) {
    let text = texts.get(event);
    if (text == null) {
      const parts = session.game.kinds[event.kind].describe(event);
      text = parts.map((part) => (part instanceof Node ? part.textContent : part || "")).join("");
      texts.set(event, (text = text.toLowerCase()));
    }
    return text;
  }

  function refresh() {
    const words = search.value.toLowerCase().match(/\S+/g) ?? [];
    const matches = filter.events().filter((event) => words.every((word) => textOf(event).includes(word)));
    const hasAny = kinds.some((kind) => session.events.all(kind).length > 0);
    list.show(matches, hasAny ? "Nothing matches this filter." : wording.none);
  }

  return {
    element: h("div", { class: "stack" }, h("div", { class: "filters" }, search, filter.element), list.element),
    refresh,
    update: () => list.update(),
    events: () => list.events,
  };
}

/** @param {Session} session */
export const kindsButChat = (session) => Object.keys(session.game.kinds).filter((kind) => kind !== "chat");

/** @type {PanelSpec} */
export const feedPanel = {
  id: "events",
  title: "Events",
  icon: "list",
  create: (session) =>
    createFeed(session, kindsButChat(session), { search: "Filter events", none: "This recording holds no events." }),
};

/** @type {PanelSpec} */
export const chatPanel = {
  id: "chat",
  title: "Chat",
  icon: "chat",
  create: (session) => createFeed(session, ["chat"], { search: "Filter chat", none: "This recording holds no chat." }),
};
