import { fill, h } from "../../common/dom.js";
import { icon } from "../../common/icons.js";
// Not imported on demand: a browser remembers an import that failed, and would never load it again.
import { create as createInspector } from "../inspector/inspector.js";
import { notesPanel } from "../panels/notes.js";
import { trustPanel } from "../panels/trust.js";
import { empty, setPressed } from "../widgets/controls.js";

/** @import { Panel, PanelSpec } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

/** @type {PanelSpec} */
const packetsPanel = {
  id: "packets",
  title: "Packets",
  icon: "bytes",
  wide: true,
  create: createInspector,
};

/** Below this width there is room for one panel only, so the roster becomes a tab like the others. */
const narrow = matchMedia("(max-width: 1179px) and (orientation: landscape), (max-width: 699px)");

/** On a phone any panel makes the map a thumbnail, so none opens unasked. */
const phone = matchMedia("(max-width: 499px), (max-height: 499px)");

/** One panel, made when it is first shown, and updated only while it is. */
class Slot {
  /** @type {Panel | undefined} */
  panel;
  /** @type {Promise<unknown> | undefined} */
  ready;
  #session;

  /**
   * @param {Session} session
   * @param {PanelSpec} spec
   */
  constructor(session, spec) {
    this.#session = session;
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
    fill(this.element, empty("loading", "Loading…"));
    try {
      // A panel that loads nothing is there at once, and can take the focus before the next key.
      const made = this.spec.create(this.#session);
      this.panel = made instanceof Promise ? await made : made;
      fill(this.element, this.panel.element);
      this.#refresh();
    } catch (error) {
      const failure = empty("warning", /** @type {Error} */ (error).message);
      failure.append(h("button", { onclick: () => this.#load() }, "Try again"));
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
  #slots;
  #buttons;

  /**
   * @param {Session} session
   * @param {HTMLElement} stage
   */
  constructor(session, stage) {
    const { roster, panels } = session.game;
    this.#session = session;
    /** The panel that a link to a moment opens. */
    this.defaultPanel = phone.matches
      ? null
      : narrow.matches
        ? roster.id
        : panels.filter((spec) => !spec.opensFirst)[0].id;
    /** The panel that a link to the whole replay opens. */
    this.firstPanel = panels.find((spec) => spec.opensFirst && !phone.matches)?.id ?? this.defaultPanel;
    this.#slots = [roster, ...panels, notesPanel, trustPanel, packetsPanel].map((spec) => new Slot(session, spec));
    this.#roster = this.#slots[0];
    this.#buttons = this.#slots.map(({ spec }, i) =>
      h("button", { class: "quiet", "data-tab": spec.id, onclick: () => this.toggle(i) }, icon(spec.icon), spec.title),
    );
    const tabs = h("nav", { class: "tabs", "aria-label": "Panels" }, this.#buttons);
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
    this.current = id == null || isKnown ? id : this.#slots[1].spec.id;
    const wide = Boolean(this.#open?.spec.wide);
    const pinned = this.#session.settings.roster && !narrow.matches && !wide;
    this.element.classList.toggle("wide", wide);
    this.element.classList.toggle("tall", Boolean(this.#open?.spec.tall));
    this.#roster.element.classList.toggle("pinned", !narrow.matches);
    this.#slots.forEach((slot, i) => {
      const shown = slot === this.#open || (slot === this.#roster && pinned);
      slot.show(shown);
      setPressed(this.#buttons[i], shown);
    });
    this.#session.redraw();
  }

  /** @param {number} index among the tabs */
  toggle(index) {
    const slot = this.#slots[index];
    if (!slot) return;
    if (slot === this.#roster && !narrow.matches) {
      this.#session.configure({ roster: Boolean(slot.element.hidden) });
      this.show(this.#open?.spec.wide ? this.defaultPanel : this.current);
    } else {
      this.show(slot === this.#open ? null : slot.spec.id);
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
