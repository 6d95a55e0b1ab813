import { fill, h } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { FILTERS, changed, go, parameter } from "./address.js";
import { OUTCOMES, humanise } from "./wording.js";

/** @import { Site } from "./page.js" */

const TYPING_PAUSE_MS = 250;

/** @type {Record<string, { label: string, type?: string, placeholder?: string }>} one without a type is a list */
const FIELDS = {
  q: { label: "Search", type: "search", placeholder: "Names, chat and notes" },
  game: { label: "Game" },
  map: { label: "Map" },
  vehicle: { label: "Tank" },
  mode: { label: "Mode" },
  outcome: { label: "Outcome" },
  tag: { label: "Tag" },
  player: { label: "Player", type: "search", placeholder: "Exact name" },
  clan: { label: "Clan", type: "search", placeholder: "Clan tag" },
  date_from: { label: "Played from", type: "date" },
  date_to: { label: "Played until", type: "date" },
};

export function clearFiltersButton() {
  return h("button", { onclick: clearFilters }, "Clear filters");
}

function clearFilters() {
  go(changed(Object.fromEntries(FILTERS.map((name) => [name, null]))));
}

/**
 * The filters that the library, the heatmaps and the players' pages share.
 * @param {Site} site
 * @param {string[]} [omitted] those that the page's path already sets
 */
export function filterForm(site, omitted = []) {
  const names = FILTERS.filter((name) => !omitted.includes(name));
  const controls = names.map((name) => (FIELDS[name].type ? textField(name) : listField(name)));
  const clear = h("button", { class: "quiet", type: "button", onclick: clearFilters }, "Clear");
  const element = h(
    "form",
    { class: "filters", role: "search", onsubmit: (event) => event.preventDefault() },
    h("header", {}, h("h3", {}, "Filters"), clear),
    controls.map((control) => h("label", {}, h("span", {}, FIELDS[control.name].label), control)),
  );

  function update() {
    for (const control of controls) {
      const value = parameter(control.name);
      if (control instanceof HTMLSelectElement) setOptions(control, choices(site, control.name), value);
      else if (!("typing" in control.dataset) && control.value.trim() !== value) control.value = value;
      control.classList.toggle("set", value !== "");
    }
    clear.hidden = !names.some(parameter);
  }
  addEventListener("popstate", update);
  update();
  return { element, update };
}

/** @param {string} name */
function listField(name) {
  return h("select", { name, onchange: (event) => go(changed({ [name]: event.target.value })) });
}

/** @param {string} name */
function textField(name) {
  const { type, placeholder } = FIELDS[name];
  const max = type === "date" && "9999-12-31";
  const input = h("input", { name, type, placeholder, max, autocomplete: "off", spellcheck: "false" });
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    input.dataset.typing = "";
    timer = setTimeout(() => {
      // Refining a word is one step for Back, not one for each letter.
      go(changed({ [name]: input.value.trim() }), { replace: parameter(name) !== "" });
      delete input.dataset.typing;
    }, TYPING_PAUSE_MS);
  });
  return input;
}

/**
 * @param {Site} site
 * @param {string} name
 * @returns {string[][]} pairs of value and label
 */
function choices(site, name) {
  if (name === "outcome") return Object.entries({ ...OUTCOMES, unknown: "Unknown" });
  return site.facets[name]
    .toSorted((a, b) => a.label.localeCompare(b.label))
    .map(({ value, label, count }) => [value, `${name === "mode" ? humanise(label) : label} (${formatNumber(count)})`]);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} pairs
 * @param {string} value a link may ask for one that the library lacks
 */
function setOptions(select, pairs, value) {
  const all = [["", "Any"], ...pairs];
  if (!all.some(([known]) => known === value)) all.push([value, value]);
  // New options would close a list that is open.
  if (select.dataset.offered !== String(all))
    fill(
      select,
      all.map(([value, label]) => h("option", { value }, label)),
    );
  select.dataset.offered = String(all);
  select.value = value;
}
