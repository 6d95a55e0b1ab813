import { fill, h } from "../../common/dom.js";
import { formatNumber, hex } from "../../common/numbers.js";
import { icon } from "../../common/icons.js";
import { empty, iconButton, menu } from "../widgets/controls.js";

/** @import { Query } from "../../common/api.js" */
/** @import { PacketCount } from "../../common/types.js" */
/** @import { Session } from "../state/session.js" */

const TYPING_PAUSE_MS = 300;
const KINDS_SHOWN = 500;

/** The filters of the route `packets`, under their own names. */
const FIELDS = {
  type: "Type: 0x0a, 10 or a name",
  subtype: "Subtype",
  entity: "Entity",
  from: "From t",
  to: "To t",
};

/**
 * @param {Session} session
 * @param {(more: Query) => Promise<{ total: number, kinds: PacketCount[] }>} count under the current filter
 * @param {() => void} onChange
 */
export function packetFilters(session, count, onChange) {
  let timer = 0;
  const inputs = Object.entries(FIELDS).map(([name, label]) =>
    h("input", { name, placeholder: label, "aria-label": label, autocomplete: "off", spellcheck: "false" }),
  );
  const counts = h("button", { type: "button", class: "packet-counts" }, icon("chart"), "Types");
  const popover = menu(counts, () => [countsByKind()]);
  const selected = iconButton("target", "Only the selected entity", () => set({ entity: session.selected }));
  const clear = iconButton("close", "Clear the filters", () => set(blank()));
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(changed, TYPING_PAUSE_MS);
  };
  const element = h(
    "div",
    { class: "packet-filters", role: "search", oninput },
    counts,
    popover,
    inputs,
    selected,
    clear,
  );

  const blank = () => Object.fromEntries(inputs.map(({ name }) => [name, ""]));
  const read = () => Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim().replace(/\s*,\s*/g, ",")]));

  function changed() {
    refresh();
    onChange();
  }

  /** @param {Query} values */
  function write(values) {
    clearTimeout(timer);
    for (const input of inputs) if (input.name in values) input.value = String(values[input.name] ?? "");
    refresh();
  }

  /** @param {Query} values */
  function set(values) {
    write(values);
    onChange();
  }

  function refresh() {
    clear.disabled = inputs.every(({ value }) => !value);
    selected.disabled = session.selected == null;
  }

  function countsByKind() {
    const list = h("div", { class: "packet-kinds" }, empty("loading", "Counting…"));
    count({ type: null, subtype: null }).then(
      ({ total, kinds }) => {
        const rest = kinds.length - KINDS_SHOWN;
        const rows = kinds.slice(0, KINDS_SHOWN).map((kind) => kindRow(kind, total, kinds[0].count));
        fill(
          list,
          h("h3", {}, `${formatNumber(total)} packets by type`),
          rows,
          rest > 0 && `and ${formatNumber(rest)} rarer kinds`,
        );
      },
      (error) => fill(list, empty("warning", error.message)),
    );
    return list;
  }

  /**
   * @param {PacketCount} kind
   * @param {number} total
   * @param {number} most
   */
  function kindRow({ type, subtype, name, count }, total, most) {
    const onclick = () => {
      popover.hidePopover();
      set({ type: name ?? hex(type), subtype });
    };
    const row = h(
      "button",
      { onclick },
      h("span", { class: "muted" }, typeText({ type, subtype })),
      h("span", { class: name ? "clip" : "muted" }, name ?? "unknown"),
      h("span", { class: "number" }, formatNumber(count)),
      h("span", { class: "number muted" }, `${((100 * count) / total).toFixed(1)}%`),
    );
    row.style.setProperty("--share", `${(100 * count) / most}%`);
    return row;
  }

  refresh();
  return { element, read, refresh, reset: () => write(blank()), clear: () => set(blank()) };
}

/** @param {{ type: number, subtype?: number }} kind */
export function typeText({ type, subtype }) {
  return subtype == null ? hex(type) : `${hex(type)}/${subtype}`;
}
