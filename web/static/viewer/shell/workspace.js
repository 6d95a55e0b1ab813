import { fill, h } from "../../common/dom.js";
import { menu } from "../../common/menu.js";
import { icon } from "../../common/icons.js";
import { say } from "../../locale/text.js";
import { Inspector } from "../inspector/inspector.js";
import { feedPanel } from "../panels/feed.js";
import { notesPanel } from "../panels/notes.js";
import { trustPanel } from "../panels/trust.js";
import { empty, setPressed } from "../widgets/controls.js";

/** @import { Panel, PanelSpec } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

/** @type {PanelSpec} */
const packetsPanel = {
  id: "packets",
  title: say("tab.packets"),
  icon: "bytes",
  wide: true,
  create: (session) => new Inspector(session),
};

/** Below this width there is room for one panel only, so the roster becomes a tab like the others. */
const narrow = matchMedia("(max-width: 1179px) and (orientation: landscape), (max-width: 699px)");

/** On a phone that is held sideways any panel makes the map a thumbnail, so none opens unasked. */
const flat = matchMedia("(max-height: 499px)");

/** These are for checking, and stand in a menu. */
const CHECKS = [trustPanel, packetsPanel];

/** @param {PanelSpec} spec */
const tabOf = (spec) => spec.view?.tab ?? spec.id;

/** One panel, made when it is first shown, and updated only while it is. */
class Slot {
  /** @type {Panel | undefined} */
  panel;
  /** @type {Promise<unknown> | undefined} */
  ready;
  #session;
  #switch;

  /**
   * @param {Session} session
   * @param {PanelSpec} spec
   * @param {PanelSpec[]} views those of its tab, with itself
   */
  constructor(session, spec, views) {
    this.#session = session;
    const chips = views.map(({ id, view }) => {
      const onclick = () => session.emit("panel", id);
      return h(
        "button",
        { class: "chip", "data-view": id, "aria-pressed": String(id === spec.id), onclick },
        view?.title,
      );
    });
    this.#switch = chips.length > 1 && h("div", { class: "views" }, chips);
    this.spec = spec;
    this.element = h("section", { class: "slot", "data-panel": spec.id, "aria-label": spec.title, hidden: true });
    session.on(["selection", "settings", "events"], () => this.#refresh());
    session.on(["bookmarks", "connection"], () => spec.showsBookmarks && this.#refresh());
    session.on("reconnected", () => this.#load());
    session.on("tick", () => this.element.hidden || this.panel?.update?.());
  }

  /** @param {boolean} shown */
  show(shown) {
    if (this.element.hidden === !shown) return;
    this.element.hidden = !shown;
    this.#load();
    this.#refresh();
  }

  #load() {
    if (this.element.hidden || this.panel || this.ready) return;
    this.ready = this.#create().finally(() => (this.ready = undefined));
  }

  async #create() {
    fill(this.element, empty("loading", say("common.loading")));
    try {
      // A panel that loads nothing is there at once, and can take the focus before the next key.
      const made = this.spec.create(this.#session);
      this.panel = made instanceof Promise ? await made : made;
      fill(this.element, this.#switch, this.panel.element);
      this.#refresh();
    } catch (error) {
      const failure = empty("warning", /** @type {Error} */ (error).message);
      failure.append(h("button", { onclick: () => this.#load() }, say("common.try_again")));
      fill(this.element, failure);
    }
  }

  #refresh() {
    if (this.element.hidden) return;
    this.panel?.refresh?.();
    this.panel?.update?.();
  }
}

/** The middle of the page: the roster, the map, one more panel, and the tabs that choose it. */
export class Workspace {
  /** @type {string | null} the id of the panel beside the tabs */
  current = null;
  #session;
  #roster;
  #beside;
  #slots;
  #buttons;
  #more = h("button", { class: "quiet", "data-tab": "more" }, icon("more"), say("tab.more"));

  /**
   * @param {Session} session
   * @param {HTMLElement} stage
   */
  constructor(session, stage) {
    const { roster, panels } = session.game;
    const [notes, checks] = [notesPanel(session), session.plan ? [] : CHECKS];
    this.#session = session;
    this.#beside = session.plan ? notes.id : feedPanel.id;
    /** The panel that a link to a moment opens. */
    this.defaultPanel = flat.matches ? null : narrow.matches ? roster.id : this.#beside;
    /** The panel that a link to the whole replay opens. */
    this.firstPanel = panels.find((spec) => spec.opensFirst && !flat.matches)?.id ?? this.defaultPanel;
    const specs = [
      roster,
      ...panels.filter((spec) => tabOf(spec) !== notes.id),
      notes,
      ...panels.filter((spec) => tabOf(spec) === notes.id),
      ...checks,
    ];
    const views = Map.groupBy(specs, tabOf);
    this.#slots = specs.map((spec) => new Slot(session, spec, views.get(tabOf(spec)) ?? []));
    this.#roster = this.#slots[0];
    /** What the digits open, from 0 on. */
    this.numbered = [...views.keys()];
    /** @type {(spec: PanelSpec, attributes: Record<string, string | boolean>) => HTMLElement} */
    const button = ({ id, title, icon: picture }, attributes) =>
      h("button", { ...attributes, "data-tab": id, onclick: () => this.toggle(id) }, icon(picture), title);
    const inRail = [...panels.filter((spec) => tabOf(spec) === spec.id), notes, roster];
    this.#buttons = inRail.map((spec) => button(spec, { class: "quiet", "data-toggle": spec === roster }));
    const more = menu(this.#more, () => CHECKS.map((spec) => button(spec, { class: "item" })));
    more.addEventListener("click", () => more.hidePopover());
    const tabs = h(
      "nav",
      { class: "tabs", "aria-label": say("tab.all") },
      this.#buttons,
      checks.length > 0 && [this.#more, more],
    );
    const slots = this.#slots.map((slot) => slot.element);
    this.element = h("main", { class: "workspace" }, slots[0], stage, tabs, slots.slice(1));

    narrow.addEventListener("change", () => this.show(this.current));
    session.on("panel", (id) => this.show(id));
    session.on("packet", async ({ seq, path }) => {
      this.show(packetsPanel.id);
      const slot = this.#open;
      await slot?.ready;
      slot?.panel?.openPacket?.(seq, path);
    });
  }

  get #open() {
    return this.#slots.find((slot) => slot.spec.id === this.current);
  }

  /** @param {string | null} asked null closes the panel */
  show(asked) {
    const id = this.#slots.find(({ spec }) => spec.formerId === asked)?.spec.id ?? asked;
    const isKnown = this.#slots.some((slot) => slot.spec.id === id && (narrow.matches || slot !== this.#roster));
    this.current = id == null || isKnown ? id : (this.firstPanel ?? this.#beside);
    const wide = Boolean(this.#open?.spec.wide);
    const pinned = this.#session.settings.roster && !narrow.matches && !wide;
    this.element.classList.toggle("wide", wide);
    this.element.classList.toggle("tall", Boolean(this.#open?.spec.tall));
    this.#roster.element.classList.toggle("pinned", !narrow.matches);
    const shown = this.#slots.filter((slot) => slot === this.#open || (slot === this.#roster && pinned));
    for (const slot of this.#slots) slot.show(shown.includes(slot));
    const tabs = shown.map(({ spec }) => (CHECKS.includes(spec) ? "more" : tabOf(spec)));
    for (const button of [...this.#buttons, this.#more]) setPressed(button, tabs.includes(String(button.dataset.tab)));
    this.#session.redraw();
  }

  /** @param {string | undefined} tab */
  toggle(tab) {
    if (tab === this.#roster.spec.id && !narrow.matches) {
      this.#session.configure({ roster: Boolean(this.#roster.element.hidden) });
      this.show(this.#open?.spec.wide ? this.defaultPanel : this.current);
    } else if (tab) {
      this.show(this.#open && tabOf(this.#open.spec) === tab ? null : tab);
    }
  }

  /**
   * Moves to the next or the previous event of the open list, or else of the timeline's marks.
   * @param {1 | -1} direction
   */
  skip(direction) {
    const { t, playback, events } = this.#session;
    const listed = this.#open?.panel?.events?.() ?? [];
    const stops = listed.length > 0 ? listed : events.marked();
    // While playing, going back has to skip the event that was just jumped to.
    const behind = t - (playback.playing ? playback.speed : 0);
    const stop = direction > 0 ? stops.find((event) => event.t > t) : stops.findLast((event) => event.t < behind);
    if (stop) playback.seek(stop.t);
  }
}
