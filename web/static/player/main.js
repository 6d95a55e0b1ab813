import { Problem, get } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { UNKNOWN, formatNumber } from "../common/numbers.js";
import { keepingFocus } from "../common/focus.js";
import { icon } from "../common/icons.js";
import { FILTERS, heatmapLink, link, parameter, parameters, pathSubject } from "../site/address.js";
import { clearFiltersButton, filterForm } from "../site/filters.js";
import { followAddress, loading, noResults, openPage, sharedMaps } from "../site/page.js";
import { sortingHead } from "../site/sorting.js";
import { pluralise } from "../site/wording.js";

/** @import { Query } from "../common/api.js" */
/** @import { PlayerRecord } from "../common/types.js" */
/** @param {number | null} share */
const percent = (share) => (share == null ? UNKNOWN : `${formatNumber(share * 100)}%`);

/** @type {Record<string, { long: string, of: (results: PlayerRecord) => number | null, text: (value: number | null) => string }>} */
const MEASURES = {
  Battles: { long: "Battles", of: (r) => r.battles, text: formatNumber },
  Won: { long: "Won", of: (r) => (r.decided ? r.wins / r.decided : null), text: percent },
  Survived: { long: "Survived", of: (r) => (r.decided ? r.survived / r.decided : null), text: percent },
  Damage: { long: "Mean damage", of: (r) => r.damage, text: formatNumber },
  Kills: { long: "Mean kills", of: (r) => r.kills, text: (kills) => formatNumber(kills, 1) },
};

const player = pathSubject();
document.title = `${player} · Hindsight`;

/** @param {Query} [changes] */
const battlesLink = (changes) => link("/", { ...parameters(FILTERS), player, ...changes });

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
      overview(found.overall),
      breakdown("map", "Map", found.by_map, deaths),
      found.by_vehicle.length > 0 && breakdown("vehicle", "Tank", found.by_vehicle),
    );
  });

  const title = h("div", { class: "page-title" }, heading, h("div", { class: "actions" }, battles));
  return [filterForm(site, ["player"]).element, h("main", {}, title, content)];
});

/** @param {PlayerRecord} overall */
function overview(overall) {
  const tiles = Object.values(MEASURES).map(({ long, of, text }) =>
    h("div", { class: "card" }, h("dt", {}, long), h("dd", {}, text(of(overall)))),
  );
  const missing = overall.battles - overall.decided;
  const explanation = `From the official results${missing ? `, which leaves out ${pluralise(missing, "battle")} without any` : ""}.`;
  return h(
    "section",
    { class: "overview" },
    h("dl", {}, tiles),
    h("p", { class: "muted" }, `${explanation} A battle that several people recorded counts once.`),
  );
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
      Object.values(MEASURES).map(({ of, text }) => h("td", { class: "number" }, text(of(row)))),
      tool && h("td", { class: "tool" }, tool(row)),
    );

  /** @param {string} order */
  function sort(order) {
    const measure = MEASURES[order.replace("-", "")];
    const sign = order.startsWith("-") ? -1 : 1;
    const sorted = rows.toSorted(
      (a, b) =>
        sign * (measure ? (measure.of(a) ?? -1) - (measure.of(b) ?? -1) : (a.name ?? "").localeCompare(b.name ?? "")),
    );
    keepingFocus(table, () => fill(table, sortingHead(columns, order, sort), h("tbody", {}, sorted.map(line))));
  }
  sort("-Battles");
  return h("section", { class: "breakdown" }, h("h3", {}, table.ariaLabel), h("div", { class: "card" }, table));
}

function noBattles() {
  if (FILTERS.some(parameter)) {
    return noResults("people", "No battles", "None of this player's battles match the filters.", clearFiltersButton());
  }
  const search = h("a", { class: "button", href: link("/", { q: player }) }, "Search for it");
  return noResults("people", "No battles", "Nobody of this name is in the library.", search);
}
