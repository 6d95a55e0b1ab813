// The address holds each page's filters, so that any view can be linked to, reloaded and gone back to.

import { editionOf } from "../games/editions.js";
import { TIME_ZONE } from "./wording.js";

/** @import { Query } from "../common/api.js" */

export const FILTERS = [
  "q",
  "game",
  "realm",
  "map",
  "vehicle",
  "mode",
  "outcome",
  "tag",
  "player",
  "clan",
  "date_from",
  "date_to",
  "period",
  "version",
  "account",
  "arena",
  "spawn",
  "clan_spawn",
  "clan_team",
  "simulated",
  "training",
  "group",
];

/** @param {string} name */
export function parameter(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/**
 * Those of the named parameters that are set.
 * @param {string[]} names
 * @returns {Record<string, string>}
 */
export function parameters(names) {
  return Object.fromEntries(names.map((name) => [name, parameter(name)]).filter(([, value]) => value));
}

/** The filters as the API takes them. Their days are the reader's. */
export const apiFilters = () => ({
  ...parameters(FILTERS),
  ...(["date_from", "date_to", "period"].some(parameter) && { tz: TIME_ZONE }),
});

/** @typedef {{ game?: string, realm?: string }} Home where a person or a clan plays */

/**
 * The game and the realm that the page sums, which its links keep to.
 * @type {Home}
 */
export const shown = {};

/** @param {Home} home */
export function keepTo({ game, realm }) {
  Object.assign(shown, { game, realm });
  dispatchEvent(new Event("home"));
}

/** The map's key, the player's name or the clan's tag that ends the path. */
export function pathSubject() {
  return decodeURIComponent(location.pathname.split("/")[2]);
}

/**
 * @param {string} path
 * @param {Query} query empty values are left out
 */
export function link(path, query) {
  const present = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const search = new URLSearchParams(present.map(([name, value]) => [name, String(value)]));
  return search.size ? `${path}?${search}` : path;
}

/**
 * A map's heatmap under the current filters. The map decides the game.
 * @param {string} key
 * @param {Query} [changes]
 */
export function heatmapLink(key, changes) {
  return link(`/maps/${encodeURIComponent(key)}`, {
    ...parameters(FILTERS),
    game: null,
    map: null,
    version: null,
    ...changes,
  });
}

/**
 * An account or a clan may play both tank games. Its page is about the first, unless the address names Blitz.
 * @param {string | undefined} game
 */
const gameParameter = (game) => (editionOf(game) ? game : null);

/**
 * A person's page. A bot has none, and nor has someone who is known only by an alias.
 * @param {{ name: string, account?: string, alias?: string, bot?: boolean }} player
 * @param {Home} home
 */
export function playerLink({ name, account, alias, bot }, { game, realm }) {
  const query = { account, game: gameParameter(game), realm: account ? null : realm };
  return !bot && (account || alias !== name) && link(`/players/${encodeURIComponent(name)}`, query);
}

/**
 * A clan's tag without the brackets that the game shows around it.
 * @param {string} text
 */
export const bareTag = (text) => text.replace(/^\[(.+)\]$/, "$1");

/** The clan that the filters name, or "". */
export const filteredClan = () => bareTag(parameter("clan_team") || parameter("clan"));

/** That clan and each word of the search, which may be a clan's tag, in lower case. */
export const askedClans = () =>
  [filteredClan(), ...parameter("q").split(/\s+/)].map((word) => bareTag(word).toLowerCase());

/**
 * @param {string} tag
 * @param {Home} home
 * @param {Query} [query]
 */
export const clanLink = (tag, { game, realm }, query = {}) =>
  link(`/clans/${encodeURIComponent(tag)}`, { ...query, game: gameParameter(game), realm });

/**
 * The current address with some parameters changed. A changed list starts at its first page.
 * @param {Query} changes
 * @param {string} [path]
 */
export function changed(changes, path = location.pathname) {
  return link(path, { ...Object.fromEntries(new URLSearchParams(location.search)), page: null, ...changes });
}

export const signInLink = () => link("/sign-in", { next: location.pathname + location.search });

const LIBRARY_KEY = "hindsight.library";

/** Keeps the library's address for `libraryLink`, in this tab. */
export const rememberLibrary = () => sessionStorage.setItem(LIBRARY_KEY, location.search);

/** The library as it was last seen, with its search and page. */
export const libraryLink = () => `/${sessionStorage.getItem(LIBRARY_KEY) ?? ""}`;

/**
 * Goes to an address of this same page, and tells the listeners of "popstate", just as Back does.
 * @param {string} address
 * @param {{ replace?: boolean }} [options]
 */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}
