import { get, repeatFailedReads } from "../common/api.js";
import { NewestRequest, sleep } from "../common/async.js";
import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { region as toasts } from "../common/toast.js";
import { editionOf } from "../games/editions.js";
import { mapName, say } from "../locale/text.js";
import { signInButton } from "../sign-in/form.js";
import { accountControl } from "./account.js";
import {
  FILTERS,
  clanLink,
  heatmapLink,
  link,
  parameter,
  parameters,
  pathSubject,
  playerLink,
  shown,
  signInLink,
} from "./address.js";
import { keepSendingDrafts } from "./label-drafts.js";
import { rereadingNotice } from "./scope.js";
import { dotted } from "./wording.js";

/** @import { ClanCount, Facet, Game, Recorder, Rights } from "../common/types.js" */
/** @typedef {Record<string, Facet[]>} Facets */

/**
 * What every page of the library knows.
 * @typedef {object} Site
 * @property {Rights} rights
 * @property {Game[]} games
 * @property {Facets} facets
 * @property {Recorder} [recorder] who recorded most battles
 * @property {ClanCount} [clan] which has most clan battles
 * @property {() => Promise<void>} refresh reads the facets, the recorder and the clan again
 */

/**
 * Draws the header, and under it what build returns. A visitor who may not read is sent to sign in.
 * @param {(site: Site) => Node[]} build
 */
export async function openPage(build) {
  const navigation = h("nav", { "aria-label": say("site.pages") });
  const header = h("header", { class: "site-header" }, brand(), navigation);
  const body = h("div", { class: "site-body" }, loading());
  fill(document.body, header, body, toasts);
  repeatFailedReads(async ({ status, retryAfter }) => status === 503 && sleep(1000 * retryAfter).then(() => true));
  try {
    const rights = await get("/session");
    if (!rights.can_read) return location.replace(signInLink());
    const [games, contents] = await Promise.all([get("/games"), readContents()]);
    /** @type {Site} */
    const site = {
      rights,
      games: games.items,
      ...contents,
      async refresh() {
        Object.assign(site, await readContents());
        showLinks();
      },
    };
    const showLinks = () => fill(navigation, pageLinks(site));
    addEventListener("popstate", showLinks);
    addEventListener("home", showLinks);
    showLinks();
    header.append(accountControl(rights));
    if (rights.can_write) keepSendingDrafts();
    fill(body, build(site));
    header.after(rereadingNotice());
  } catch (error) {
    fill(
      body,
      failure(error, () => openPage(build)),
    );
  }
}

async function readContents() {
  const [facets, recorders, clans] = await Promise.all([
    get("/facets"),
    get("/recorders", { limit: 1 }),
    get("/clans", { limit: 1 }),
  ]);
  return { facets, recorder: recorders.items.at(0), clan: clans.items.at(0) };
}

/** @type {{ map?: string }} one that has battles under the page's filters */
export const suggested = {};

export function brand() {
  return h(
    "a",
    { class: "brand", href: "/" },
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("span", {}, "Hindsight"),
  );
}

/**
 * The maps that have heatmaps.
 * @param {Site} site
 */
export function sharedMaps({ games, facets }) {
  return facets.map
    .filter((map) => games.some((game) => game.shared_maps && game.id === map.game))
    .map((map) => ({ ...map, label: mapName(map.label) }));
}

/**
 * Names the game and the realm that a page sums, if the library has others.
 * @param {Site} site
 * @param {import("./address.js").Home} home
 */
export function gameBadge({ games, facets }, { game, realm }) {
  const name = facets.game.length > 1 && games.find(({ id }) => id === game)?.name;
  const text = dotted(name, facets.realm.length > 1 && realm);
  const title = say("site.counted_apart");
  return !!text && h("span", { class: "badge game", title }, text);
}

/** @param {Site} site */
function pageLinks(site) {
  const { pathname } = location;
  const onMap = pathname.startsWith("/maps/");
  const onClan = pathname.startsWith("/clans/");
  const maps = sharedMaps(site);
  const { member } = site.rights;
  const game = shown.game || parameter("game") || site.recorder?.game;
  const map =
    maps.find(({ value }) => value === (parameter("map") || suggested.map)) ??
    maps.find((map) => map.game === game) ??
    maps[0];
  // On a player's page the name is in the path. Without it the other pages could show only the account's number.
  const named = pathname.startsWith("/players/") && parameter("account") ? { player: pathSubject() } : {};
  const inEdition = editionOf(shown.game) && { game: shown.game };
  /** @type {(href: string, text: string, isOpen: boolean) => HTMLElement} */
  const tab = (href, text, isOpen) => h("a", { href, "aria-current": isOpen && "page" }, text);
  return [
    tab(link("/", { ...parameters(FILTERS), ...named, ...inEdition }), say("site.library"), pathname === "/"),
    map && site.recorder && tab("/tonight", say("tonight.title"), pathname === "/tonight"),
    map && tab(onMap ? location.href : heatmapLink(map.value, named), say("site.maps"), onMap),
    site.clan && tab(onClan ? location.href : clanLink(site.clan.tag, site.clan), say("site.clans"), onClan),
    map && tab("/plans", say("plans.title"), pathname === "/plans"),
    // In the bar a name reads as the reader's own.
    site.recorder && (!member || member.account === site.recorder.account) && recorderLink(site.recorder),
  ];
}

/** @param {Recorder} recorder */
function recorderLink(recorder) {
  const { name, account } = recorder;
  const isOpen =
    location.pathname.startsWith("/players/") &&
    (parameter("account") ? parameter("account") === account : pathSubject() === name);
  const title = say("site.recorder_hint", { name });
  return h(
    "a",
    { class: "recorder", href: playerLink(recorder, recorder), title, "aria-current": isOpen && "page" },
    icon("chart"),
    h("span", { class: "clip" }, name),
  );
}

export function loading() {
  return h("div", { class: "empty", role: "status" }, h("span", { class: "spinner" }), say("common.loading"));
}

/**
 * What a page shows when it has no results.
 * @param {import("../common/icons.js").IconName} iconName
 * @param {string} heading
 * @param {string} advice
 * @param {Node | false} action
 */
export function noResults(iconName, heading, advice, action) {
  return h("div", { class: "empty" }, icon(iconName), h("h2", {}, heading), h("p", {}, advice), action);
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
function failure(error, retry) {
  const { status, message } = /** @type {import("../common/api.js").Problem} */ (error);
  const notice = (/** @type {string} */ heading, /** @type {Node[]} */ ...rest) =>
    h("div", { class: "empty", role: "alert" }, icon("warning"), h("h2", {}, heading), rest);
  if (status === 401) return notice(say("site.signed_out"), signInButton(retry));
  const again = h("button", { onclick: retry }, say("common.try_again"));
  return notice(say(status === 0 ? "site.disconnected" : "site.failure"), h("p", {}, message), again);
}

/**
 * Runs load now and whenever the address changes. A newer run aborts the one before, and
 * the old content stays, dimmed, until the new content has loaded.
 * @param {HTMLElement} region where a failure is shown
 * @param {(signal: AbortSignal) => Promise<void>} load
 * @returns {(options?: { quietly?: boolean }) => Promise<void>} runs it again
 */
export function followAddress(region, load) {
  const requests = new NewestRequest();
  async function run({ quietly = false } = {}) {
    const signal = requests.start();
    region.ariaBusy = String(!quietly);
    try {
      await load(signal);
    } catch (error) {
      if (!signal.aborted)
        fill(
          region,
          failure(error, () => run()),
        );
    }
    if (!signal.aborted) region.ariaBusy = "false";
  }
  addEventListener("popstate", () => run());
  for (const news of ["labels", "reread"]) addEventListener(news, () => run({ quietly: true }));
  // Back can restore a page as it was, from before a note or an upload elsewhere.
  addEventListener("pageshow", (event) => event.persisted && run());
  run();
  return run;
}
