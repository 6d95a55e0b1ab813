import { apiUrl, get, getAll, request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { menu } from "../common/menu.js";
import { editionOf } from "../games/editions.js";
import { say } from "../locale/text.js";
import { planFrom } from "../plan/start.js";
import { link } from "../site/address.js";

/** @import { Game, Replay } from "../common/types.js" */

/** Four team mates, of whom one left early and one joined late, and an enemy. The first is opened, and saw it all. */
const SEATS = [0, 1, 2, 3, 17];

const EVENING = [1, 2, 3, 4, 5];
const PHASES = /** @type {const} */ ([
  [0, "demo.phase_start"],
  [60, "demo.phase_places"],
  [120, "demo.phase_push"],
]);

/** @type {(game: string, query?: { seat?: number, battle?: number }) => Promise<Replay>} */
const add = async (game, query) => (await request(apiUrl(`/games/${game}/demo`, query), { method: "POST" })).json();

/** @param {string} game */
async function addSeats(game) {
  const replays = [];
  for (const seat of SEATS) replays.push(await add(game, { seat }));
  return link(`/replays/${replays[0].id}`, { play: 1, merged: "true" });
}

/**
 * Several battles, and a plan that follows the first.
 * @param {string} game
 */
async function addEvening(game) {
  const replay = await add(game);
  for (const battle of EVENING) await add(game, { battle });
  if (!(await getAll("/plans")).some(({ simulated }) => simulated)) {
    const moments = PHASES.map(async ([second, key]) => ({
      ...(await get(`/replays/${replay.id}/state`, { t: (replay.battle_start ?? 0) + second })),
      note: say(key),
    }));
    await planFrom(replay, await Promise.all(moments), ({ name }, isEnemy) => (isEnemy ? "" : name), say("demo.plan"));
  }
  return link("/tonight", { player: replay.subject?.name, account: replay.subject?.account });
}

/**
 * A button for each demo, which generates and opens it.
 * @param {Game[]} games
 */
export function demoButtons(games) {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const demos = games
    .filter(({ id }) => !editionOf(id))
    .flatMap(({ id, name, shared_maps }) => {
      const one = { id, name, make: async () => link(`/replays/${(await add(id)).id}`, { play: 1 }) };
      const evening = { id: "evening", name: say("demo.evening"), make: () => addEvening(id) };
      return shared_maps
        ? [one, evening, { id: "seats", name: say("demo.five_players"), make: () => addSeats(id) }]
        : one;
    });
  const buttons = demos.map(({ id, name, make }) => {
    const mark = h("span", { class: "mark" }, icon("play"));
    const label = h("span", { class: "clip" }, name);
    const button = h(
      "button",
      { "data-demo": id, onclick: open },
      mark,
      label,
      h("span", { class: "badge warn" }, say("common.simulated")),
    );

    async function open() {
      button.disabled = problem.hidden = true;
      fill(mark, h("span", { class: "spinner" }));
      try {
        location.assign(await make());
      } catch (error) {
        fill(problem, /** @type {Error} */ (error).message);
        problem.hidden = false;
      }
      button.disabled = false;
      fill(mark, icon("play"));
    }
    return button;
  });
  return h("div", { class: "demos" }, buttons, problem);
}

/** @param {Game[]} games */
export function demoMenu(games) {
  const opener = h("button", { class: "quiet" }, say("demo.menu"), icon("down"));
  const popover = menu(opener, () => [demoButtons(games)]);
  popover.id = "demo-menu";
  return [opener, popover];
}
