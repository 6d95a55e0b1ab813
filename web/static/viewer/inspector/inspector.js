import { fill, h } from "../../common/dom.js";
import { icon } from "../../common/icons.js";
import { say } from "../../locale/text.js";
import { empty, setPressed } from "../widgets/controls.js";
import { toast } from "../../common/toast.js";
import { inspected, keepPlace, openedAtTime } from "./address.js";
import { copyListAsCurl } from "./curl.js";
import { packetDetail } from "./detail.js";
import { packetFilters } from "./filters.js";
import { packetList } from "./packet-list.js";
import { Packets } from "./packets.js";
import { splitter } from "./splitter.js";

/** @import { Session } from "../state/session.js" */

/** Ties the filters, the list, the chosen packet and the playhead together. */
export class Inspector {
  #session;
  #filters;
  #list;
  #detail;
  #packets;
  /** Settles when the current filter's packets are counted. */
  #countDone = Promise.resolve();
  #following = true;
  #locating = false;
  /** The playhead that the list is drawn for, and the one that it is scrolled to. */
  #drawnFor = NaN;
  #scrolledFor = NaN;

  #count = h("span", { class: "muted clip", role: "status" });
  #message = h("div", { class: "packet-message" }, empty("loading", say("inspector.counting_packets")));
  #copy = h(
    "button",
    { class: "quiet", onclick: () => copyListAsCurl(this.#session, this.#packets) },
    icon("copy"),
    say("inspector.copy_list"),
  );
  #follow = h(
    "button",
    { class: "quiet", onclick: () => this.#setFollowing(!this.#following) },
    icon("play"),
    say("inspector.follow"),
  );

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#packets = this.#packetsFor({});
    this.#filters = packetFilters(
      session,
      (more) => this.#packets.count(more),
      () => this.#applyFilter(),
    );
    this.#detail = packetDetail(session);
    const { list, head } = packetList(
      session,
      (row) => this.#packets.at(row),
      (row) => this.#choose(row).catch(this.#fail),
    );
    this.#list = list;
    // Scrolling during playback turns off following, which would scroll the list back.
    list.element.addEventListener("wheel", () => session.playback.playing && this.#setFollowing(false), {
      passive: true,
    });

    const footer = h(
      "footer",
      {},
      this.#count,
      h("input", {
        name: "seq",
        inputmode: "numeric",
        placeholder: say("inspector.go_to"),
        "aria-label": say("inspector.go_to_label"),
        onchange: ({ target }) => {
          const seq = this.#seqIn(target.value);
          if (seq != null) session.openPacket(seq);
          target.value = "";
        },
      }),
      this.#follow,
      this.#copy,
    );
    const table = h("div", { class: "stack packet-table" }, list.element, this.#message);
    const top = h("div", { class: "stack packet-browser" }, this.#filters.element, head, table, footer);
    this.element = h("div", { class: "stack inspector" }, top, splitter(), this.#detail.element);
    keepPlace(() => ({ row: list.range[0], following: this.#following, detail: this.#detail.place() }));
    // The place is written on a tick, and a paused viewer has none unless it is redrawn.
    for (const type of ["scrollend", "pointerup", "keyup"]) {
      this.element.addEventListener(type, () => session.redraw(), { capture: true });
    }
    addEventListener("popstate", () => this.#showInspected());
    const { seq, place } = inspected;
    const goesToPacket = seq != null && !place && !openedAtTime;
    if (goesToPacket) inspected.seq = this.#seqIn(String(seq));
    this.#showInspected();
    if (goesToPacket && inspected.seq != null) this.openPacket(seq);
  }

  /** Shows what the address and the browser's history hold, and leaves the playhead where they put it. */
  async #showInspected() {
    const { filter, seq, place } = inspected;
    this.#following = place?.following ?? true;
    setPressed(this.#follow, this.#following);
    this.#filters.show(filter);
    this.#countDone = this.#recount(place?.row);
    const detail = seq == null ? this.#detail.close() : this.#detail.open(seq, { place: place?.detail });
    await Promise.all([this.#countDone, detail]);
    if (inspected.place === place) inspected.place = undefined;
  }

  refresh() {
    this.#filters.followNames(this.#packets.filter);
    this.#filters.refresh();
    this.#list.refresh();
    this.#detail.refresh();
  }

  update() {
    const { t } = this.#session;
    if (t !== this.#drawnFor) this.#list.refresh();
    this.#drawnFor = t;
    if (this.#following && t !== this.#scrolledFor) this.#scrollToPlayhead();
  }

  /**
   * @param {number} seq
   * @param {string} [path]
   */
  openPacket(seq, path) {
    this.#open(seq, path).catch(this.#fail);
  }

  /**
   * A typed number, or else null, after saying which there are.
   * @param {string} text
   */
  #seqIn(text) {
    const seq = Number(text.replace(/[#,\s]/g, "") || NaN);
    const last = (this.#session.replay.packet_count ?? 0) - 1;
    if (Number.isInteger(seq) && seq >= 0 && seq <= last) return seq;
    toast(say("inspector.no_such_packet", { last }));
    return null;
  }

  /**
   * @param {number} seq
   * @param {string} [path]
   */
  async #open(seq, path) {
    inspected.seq = seq;
    this.#session.playback.pause();
    this.#scrolledFor = this.#session.t;
    await this.#countDone;
    let row = this.#packets.total > 0 ? await this.#packets.rowOf(seq) : -1;
    if (row < 0) {
      this.#filters.show({});
      await (this.#countDone = this.#recount());
      row = seq;
    }
    if (inspected.seq !== seq) return;
    this.#list.centre(row);
    this.#list.mark(row);
    this.#list.element.focus();
    await this.#choose(row, path);
    // Back may come before the next tick, and Forward must then return to this place.
    this.#session.emit("link");
  }

  /**
   * @param {number} row
   * @param {string} [path]
   */
  async #choose(row, path) {
    const session = this.#session;
    const packet = await this.#packets.fetch(row);
    if (!packet || row !== this.#list.chosen) return;
    inspected.seq = packet.seq;
    this.#detail.open(packet.seq, { path });
    session.playback.pause();
    session.seek(packet.t);
    this.#scrolledFor = session.t;
    if (packet.entity != null && session.players.has(packet.entity)) session.select(packet.entity);
  }

  #applyFilter() {
    this.#countDone = this.#recount();
  }

  /**
   * Counts the filter's packets, and shows them from the chosen packet, the playhead or the first.
   * @param {number} [top] the row to show them from instead
   */
  async #recount(top) {
    let packets = (this.#packets = this.#packetsFor({}));
    this.#list.chosen = -1;
    this.#list.refresh(0);
    this.#copy.disabled = true;
    try {
      inspected.filter = this.#filters.read();
      packets = this.#packets = this.#packetsFor(inspected.filter);
      // The address is written on a tick.
      this.#session.redraw();
      packets.total = (await packets.count()).total;
      const [{ seq }, { t }] = [inspected, this.#session];
      const chosen = seq != null && packets.total > 0 ? await packets.rowOf(seq) : -1;
      const passed = chosen < 0 && this.#following && packets.total > 0 ? await packets.rowsUntil(t) : 0;
      if (packets !== this.#packets) return;
      this.#showCount(packets);
      this.#scrolledFor = t;
      this.#list.refresh(packets.total);
      // A playhead that is past every match is no place in the list.
      const middle = chosen >= 0 ? chosen : passed < packets.total ? passed : 0;
      this.#list.centre(top ?? middle, top == null ? 0.5 : 0);
      if (seq === inspected.seq) this.#list.mark(chosen);
    } catch (error) {
      if (packets === this.#packets) this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {Packets} packets */
  #showCount({ total, filter }) {
    const all = this.#session.replay.packet_count;
    const entities = String(filter.entity).split(",").length;
    const matches = say(total === all ? "count.packets" : "inspector.some_packets", { shown: total, count: all });
    fill(this.#count, matches, entities > 1 && ` · ${say("inspector.entities", { count: entities })}`);
    const clear = h("button", { class: "quiet", onclick: this.#filters.clear }, say("inspector.clear_filters"));
    fill(this.#message, total === 0 && empty("search", say("inspector.no_match"), " ", clear));
    this.#copy.disabled = total === 0;
  }

  /** @param {import("../../common/api.js").Query} filter */
  #packetsFor(filter) {
    return new Packets(this.#session.path, filter, (problem) => (problem ? this.#fail(problem) : this.#list.refresh()));
  }

  /** @param {Error} error */
  #fail = (error) => {
    this.#packets.total = 0;
    this.#list.refresh(0);
    this.#copy.disabled = true;
    fill(this.#count);
    const retry = h("button", { class: "quiet", onclick: () => this.#applyFilter() }, say("common.try_again"));
    fill(this.#message, empty("warning", error.message, " ", retry));
  };

  /** @param {boolean} following */
  #setFollowing(following) {
    this.#following = following;
    this.#scrolledFor = NaN;
    setPressed(this.#follow, following);
    this.update();
  }

  async #scrollToPlayhead() {
    const [packets, t, seq] = [this.#packets, this.#session.t, inspected.seq];
    if (this.#locating || this.#list.count === 0) return;
    this.#locating = true;
    this.#scrolledFor = t;
    try {
      const row = await packets.rowsUntil(t);
      // With the rows here first, the list never flashes empty while it plays.
      await Promise.all([-30, 30].map((near) => packets.fetch(Math.max(0, Math.min(row + near, packets.total - 1)))));
      if (packets === this.#packets && seq === inspected.seq && this.#following) this.#list.centre(row, 0.6);
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
    }
    this.#locating = false;
    // The playhead may have moved meanwhile, and a paused viewer has no ticks unless it is redrawn.
    this.#session.redraw();
  }
}
