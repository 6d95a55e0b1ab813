import { fill, h } from "../../common/dom.js";
import { formatNumber } from "../../common/numbers.js";
import { icon } from "../../common/icons.js";
import { empty, setPressed } from "../widgets/controls.js";
import { loadStyles } from "../widgets/styles.js";
import { toast } from "../widgets/toast.js";
import { inspected, openedAtTime } from "./address.js";
import { copyListAsCurl } from "./curl.js";
import { packetDetail } from "./detail.js";
import { packetFilters } from "./filters.js";
import { packetList } from "./packet-list.js";
import { Packets } from "./packets.js";
import { splitter } from "./splitter.js";

/** @import { Panel } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

/**
 * @param {Session} session
 * @returns {Promise<Panel>}
 */
export async function create(session) {
  await loadStyles(new URL("inspector.css", import.meta.url));
  return new Inspector(session);
}

/** Ties the filters, the list, the chosen packet and the playhead together. */
class Inspector {
  #session;
  #filters;
  #list;
  #detail;
  #packets;
  /** Settles when the current filter's packets are counted. */
  #countDone;
  #following = true;
  #locating = false;
  /** The playhead that the list is drawn for, and the one that it is scrolled to. */
  #drawnFor = NaN;
  #scrolledFor = NaN;

  #count = h("span", { class: "muted clip", role: "status" });
  #message = h("div", { class: "packet-message" }, empty("loading", "Counting the packets…"));
  #copy = h(
    "button",
    { class: "quiet", onclick: () => copyListAsCurl(this.#session, this.#packets) },
    icon("copy"),
    "Copy as curl",
  );
  #follow = h(
    "button",
    { class: "quiet", onclick: () => this.#setFollowing(!this.#following) },
    icon("play"),
    "Follow the playhead",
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
        placeholder: "Go to no.",
        "aria-label": "Go to packet number",
        onchange: ({ target }) => {
          this.#goTo(target.value);
          target.value = "";
        },
      }),
      this.#follow,
      this.#copy,
    );
    const table = h("div", { class: "packet-table" }, list.element, this.#message);
    const top = h("div", { class: "packet-browser" }, this.#filters.element, head, table, footer);
    this.element = h("div", { class: "inspector" }, top, splitter(50), this.#detail.element);
    setPressed(this.#follow, true);
    this.#filters.show(inspected.filter);
    this.#countDone = this.#recount();
    if (inspected.seq != null && openedAtTime) this.#detail.open(inspected.seq);
    else if (inspected.seq != null) this.#goTo(String(inspected.seq));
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

  /** @param {string} text */
  #goTo(text) {
    const seq = Number(text.replace(/[#,\s]/g, "") || NaN);
    const last = (this.#session.replay.packet_count ?? 0) - 1;
    if (Number.isInteger(seq) && seq >= 0 && seq <= last) this.openPacket(seq);
    else toast(`The packets are numbered from 0 to ${formatNumber(last)}.`);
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
    this.#detail.open(packet.seq, path);
    session.playback.pause();
    session.seek(packet.t);
    this.#scrolledFor = session.t;
    if (packet.entity != null && session.players.has(packet.entity)) session.select(packet.entity);
  }

  #applyFilter() {
    this.#countDone = this.#recount();
  }

  /** Counts the filter's packets, and shows them from the chosen packet, the playhead or the first. */
  async #recount() {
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
      this.#list.centre(chosen >= 0 ? chosen : passed < packets.total ? passed : 0);
      if (seq === inspected.seq) this.#list.mark(chosen);
    } catch (error) {
      if (packets === this.#packets) this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {Packets} packets */
  #showCount({ total, filter }) {
    const all = this.#session.replay.packet_count;
    const entities = String(filter.entity).split(",").length;
    const part = total !== all && `${formatNumber(total)} of `;
    fill(this.#count, part, `${formatNumber(all)} packets`, entities > 1 && `, ${entities} entities`);
    const clear = h("button", { class: "quiet", onclick: this.#filters.clear }, "Clear the filters");
    fill(this.#message, total === 0 && empty("search", "No packet matches. ", clear));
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
    const retry = h("button", { class: "quiet", onclick: () => this.#applyFilter() }, "Try again");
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
