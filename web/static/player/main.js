import { Problem, get } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { keepingFocus } from "../common/focus.js";
import { icon } from "../common/icons.js";
import { FILTERS, heatmapLink, link, parameter, parameters, pathSubject, playerLink } from "../site/address.js";
import { MEASURES } from "../site/figures.js";
import { clearFiltersButton, filterForm } from "../site/filters.js";
import { followAddress, loading, noResults, openPage, sharedMaps } from "../site/page.js";
import { sortingHead } from "../site/sorting.js";

/** @import { Query } from "../common/api.js" */
/** @import { Career, PlayerRecord } from "../common/types.js" */

const player = pathSubject();
document.title = `${player} · Hindsight`;

/** @param {Query} [changes] */
const battlesLink = (changes) => link("/", { ...parameters(FILTERS), player, group: "battle", ...changes });

openPage((site) => {
  const heading = h("h1", { class: "clip" }, player);
  const battles = h("a", { class: "button" }, icon("list"), "Battles in the library");
  const content = h("div", { class: "player" }, loading());

  followAddress(content, async (signal) => {
    battles.href = battlesLink();
    const found = await get(`/players/${encodeURIComponent(player)}`, parameters(FILTERS), signal).catch((error) => {
      if (!(error instanceof Problem && error.status === 404)) throw error;
    });
    if (!found?.overall.battles) return fill(content, noBattles());
    fill(heading, found.name);
    const hasHeatmap = new Set(sharedMaps(site).map((map) => map.value));
    /** @param {PlayerRecord} map */
    const deaths = ({ key = "", name }) => {
      const href = heatmapLink(key, { player, who: "subject", layer: "deaths" });
      const label = `Deaths on ${name}`;
      return (
        hasHeatmap.has(key) &&
        h("a", { class: "button quiet square", href, title: label, "aria-label": label }, icon("skull"))
      );
    };
    fill(
      content,
      identity(found),
      overview(found.overall),
      breakdown("map", "Map", found.by_map, deaths),
      found.by_vehicle.length > 0 && breakdown("vehicle", "Tank", found.by_vehicle),
    );
  });

  const title = h("div", { class: "page-title" }, heading, h("div", { class: "actions" }, battles));
  return [
    filterForm(site, () => ({ player, account: parameter("account"), group: "battle" })).element,
    h("main", {}, title, content),
  ];
});

/**
 * Says so when the name in the address is not simply this person's.
 * @param {Career} career
 */
function identity({ name, anonymous, namesakes }) {
  const others = namesakes.map((other) => [" ", h("a", { href: playerLink(other) }, other.name), "."]);
  const notes = [
    anonymous && "This is an alias for one battle, and the file does not say whose. ",
    name.toLowerCase() !== player.toLowerCase() && `Also played as ${player}. `,
    others.length > 0 && `Other people have played as ${player}:`,
    ...others.flat(),
  ];
  return notes.some(Boolean) && h("p", { class: "identity muted" }, notes);
}

/** @param {PlayerRecord} overall */
function overview(overall) {
  const tiles = Object.values(MEASURES).map(({ long, of }) => {
    const { text, basis } = of(overall);
    return h("div", { class: "card" }, h("dt", {}, long), h("dd", {}, text), h("dd", { class: "basis" }, basis));
  });
  const explanation =
    "Figures are official, or as seen in the recording where a battle has no results. A recording misses hits on " +
    "unspotted tanks, so damage seen is a lower limit. A range covers the battles that could have gone either way.";
  return h("section", { class: "overview" }, h("dl", {}, tiles), h("p", { class: "muted" }, explanation));
}

/** @param {import("../site/figures.js").Figure} figure */
function cell({ text, basis, over }) {
  return h("td", { class: "number", title: basis }, text, over != null && h("div", { class: "basis" }, `in ${over}`));
}

/**
 * @param {string} filter the library's filter that picks one row's battles
 * @param {string} label
 * @param {PlayerRecord[]} rows
 * @param {(row: PlayerRecord) => Node | false} [tool]
 */
function breakdown(filter, label, rows, tool) {
  const table = h("table", { "aria-label": `By ${label.toLowerCase()}` });
  const figures = Object.keys(MEASURES).map((name) => ({ label: name, sort: `-${name}`, class: "number" }));
  const columns = [{ label, sort: "name" }, ...figures, ...(tool ? [{ label: "", class: "tool" }] : [])];

  /** @param {PlayerRecord} row */
  const line = (row) =>
    h(
      "tr",
      {},
      h("td", { class: "clip" }, h("a", { href: battlesLink({ [filter]: row.key }), title: row.name }, row.name)),
      Object.values(MEASURES).map(({ of }) => cell(of(row))),
      tool && h("td", { class: "tool" }, tool(row)),
    );

  /** @param {string} order */
  function sort(order) {
    const measure = MEASURES[order.replace("-", "")];
    const sign = order.startsWith("-") ? -1 : 1;
    const sorted = rows.toSorted(
      (a, b) =>
        sign *
        (measure
          ? (measure.of(a).order ?? -1) - (measure.of(b).order ?? -1)
          : (a.name ?? "").localeCompare(b.name ?? "")),
    );
    keepingFocus(table, () => fill(table, sortingHead(columns, order, sort), h("tbody", {}, sorted.map(line))));
  }
  sort("-Battles");
  return h("section", { class: "breakdown" }, h("h3", {}, table.ariaLabel), h("div", { class: "card" }, table));
}

function noBattles() {
  if (FILTERS.some((name) => name !== "account" && parameter(name))) {
    return noResults("people", "No battles", "None of this player's battles match the filters.", clearFiltersButton());
  }
  const search = h("a", { class: "button", href: link("/", { q: player }) }, "Search for it");
  return noResults("people", "No battles", "Nobody of this name is in the library.", search);
}
