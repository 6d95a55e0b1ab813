// A player's results by map or by tank.

import { fill, h } from "../common/dom.js";
import { keepingFocus } from "../common/focus.js";
import { formatNumber } from "../common/numbers.js";
import { ENOUGH_BATTLES, MEASURES, likelyShare } from "../site/figures.js";
import { sortingHead } from "../site/sorting.js";

/** @import { PlayerRecord } from "../common/types.js" */
/** @import { Measure } from "../site/figures.js" */

const SHOWN = [MEASURES.won, MEASURES.survived, MEASURES.damage, MEASURES.kills];
const FIRST_ROWS = 12;

/** @param {PlayerRecord} row */
const isFew = (row) => row.battles < ENOUGH_BATTLES;

/**
 * @param {string} label
 * @param {PlayerRecord[]} rows
 * @param {PlayerRecord} overall
 * @param {(key?: string) => string} linkTo one row's battles
 * @param {(row: PlayerRecord) => Node | false} [tool]
 */
export function breakdown(label, rows, overall, linkTo, tool) {
  const table = h("table", { "aria-label": `By ${label.toLowerCase()}` });
  const figures = ["Battles", ...SHOWN.map((m) => m.label)].map((name) => ({
    label: name,
    sort: `-${name}`,
    class: "number",
  }));
  const columns = [{ label, sort: "name" }, ...figures, ...(tool ? [{ label: "", class: "tool" }] : [])];
  let order = "-Battles";
  const showAll = () => {
    more.hidden = true;
    draw();
  };
  const more = h(
    "button",
    { class: "quiet more", hidden: rows.length <= 2 * FIRST_ROWS, onclick: showAll },
    `Show all ${formatNumber(rows.length)}`,
  );

  /** @param {PlayerRecord} row */
  const line = (row) =>
    h(
      "tr",
      { class: isFew(row) && "few" },
      h(
        "td",
        {},
        h("div", { class: "clip" }, h("a", { href: linkTo(row.key), title: row.name }, row.name)),
        row.official < row.battles &&
          h("div", { class: "basis" }, `${formatNumber(row.battles - row.official)} with no results`),
      ),
      h("td", { class: "number" }, formatNumber(row.battles)),
      SHOWN.map((measure) => cell(measure, row, overall)),
      tool && h("td", { class: "tool" }, tool(row)),
    );

  function draw() {
    const head = sortingHead(columns, order, (next) => {
      order = next;
      draw();
    });
    const shown = rows.toSorted(comparison(order)).slice(0, more.hidden ? undefined : FIRST_ROWS);
    keepingFocus(table, () => fill(table, head, h("tbody", {}, shown.map(line))));
  }
  draw();
  const note = `Under ${ENOUGH_BATTLES} battles is mostly luck, so those rows are grey and come last. A bar shows where the true rate probably is. The mark under it is the rate in all battles.`;
  return h(
    "section",
    { class: "breakdown" },
    h("h3", {}, table.ariaLabel),
    h("div", { class: "card" }, table, more),
    h("p", { class: "basis" }, note),
  );
}

/**
 * @param {string} order such as "-Won"
 * @returns {(a: PlayerRecord, b: PlayerRecord) => number}
 */
function comparison(order) {
  const [name, sign] = [order.replace("-", ""), order.startsWith("-") ? -1 : 1];
  const measure = SHOWN.find(({ label }) => label === name);
  if (name === "Battles") return (a, b) => sign * (a.battles - b.battles);
  if (!measure) return (a, b) => sign * (a.name ?? "").localeCompare(b.name ?? "");
  return (a, b) => {
    const [x, y] = [measure.of(a).order, measure.of(b).order];
    return Number(x == null) - Number(y == null) || Number(isFew(a)) - Number(isFew(b)) || sign * ((x ?? 0) - (y ?? 0));
  };
}

/**
 * @param {Measure} measure
 * @param {PlayerRecord} row
 * @param {PlayerRecord} overall
 */
function cell(measure, row, overall) {
  const { text, basis, over, order } = measure.of(row);
  if (!measure.isShare || order == null) {
    return h("td", { class: "number", title: basis }, text, over != null && h("div", { class: "basis" }, `in ${over}`));
  }
  const [count, known] = measure.parts(row);
  const likely = likelyShare(count, known, row.battles);
  const [least, most] = likely.map((share) => Math.round(100 * share));
  const bar = h("div", { class: "likely" });
  bar.style.setProperty("--least", `${least}%`);
  bar.style.setProperty("--most", `${most}%`);
  const whole = measure.of(overall);
  const [from, to] = whole.bounds ?? [whole.order ?? 0, whole.order ?? 0];
  bar.style.setProperty("--overall-from", `${100 * from}%`);
  bar.style.setProperty("--overall-to", `${100 * to}%`);
  const counted = `${count}${known < row.battles ? `–${count + row.battles - known}` : ""} of ${row.battles}`;
  return h(
    "td",
    { class: "number", title: `${basis}. The true share is likely ${least}% to ${most}%.` },
    isFew(row) ? counted : text,
    bar,
  );
}
