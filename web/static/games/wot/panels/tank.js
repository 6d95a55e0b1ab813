import { fill, h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { squareOf } from "../../../common/grid.js";
import { playerLink } from "../../../site/address.js";
import { tierName } from "../../../site/wording.js";
import { setText, tinted } from "../../../viewer/widgets/controls.js";
import { classIcon, classOf } from "../classes.js";
import { timeOutOfSight } from "../layers/labels.js";
import { isOutOfSight, isWreck } from "../layers/tanks.js";

/** @import { Panel } from "../../../viewer/contracts.js" */
/** @import { Battle, Tally } from "../battle.js" */

/** @type {[title: string, seen: keyof Tally, official: string][]} */
const FIGURES = [
  ["Damage dealt", "dealt", "damage"],
  ["Damage taken", "received", "damage_received"],
  ["Kills", "kills", "kills"],
];

/**
 * A tank's health and place at the playhead, as text.
 * @param {Battle} battle
 * @param {number} id
 */
function condition(battle, id) {
  const { world, events, clock, replay } = battle.session;
  const entity = world.entities.get(id);
  if (!entity) return { health: "", place: "" };
  if (isWreck(entity)) {
    const kill = events.between("kill", -Infinity, world.t).findLast(({ target }) => target === id);
    const killer = kill?.actor != null && kill.actor !== id ? ` by ${battle.vehicle(kill.actor)}` : "";
    return { health: kill ? `Destroyed at ${clock.format(kill.t)}${killer}` : "Destroyed", place: "" };
  }
  const full = entity.max_hp ? ` of ${formatNumber(entity.max_hp)}` : "";
  const fullOrigin = entity.max_hp_from_results ? " (full health from the results)" : "";
  const origin = entity.hp_from_results ? " (from the results)" : fullOrigin;
  const health = entity.hp == null ? "Health unknown" : `${formatNumber(entity.hp)}${full} HP${origin}`;
  if (!entity.pose || !replay.map) return { health, place: "Not seen yet" };
  const square = squareOf(replay.map.bounds, entity.pose);
  if (isOutOfSight(entity)) return { health, place: `Last seen in ${square}, ${timeOutOfSight(entity, world.t)} ago` };
  return { health, place: entity.far ? `In ${square}, on the minimap only` : `In ${square}` };
}

/**
 * @param {Battle} battle
 * @param {number} id
 */
export function tankTooltip(battle, id) {
  const { health, place } = condition(battle, id);
  const name = h("p", {}, tinted(battle.colour(id), battle.vehicle(id)), " ", battle.playerName(id));
  return [name, h("p", {}, health), h("p", { class: "muted" }, place)];
}

/**
 * @param {Battle} battle
 * @param {number} id
 */
function identity(battle, id) {
  const { names, replay } = battle.session;
  const player = battle.player(id);
  const tier = tierName(player);
  const isNamed = player?.name && !names.hidden;
  const href = isNamed && playerLink(player);
  return [
    h(
      "div",
      { class: "tank-name" },
      h("h2", { class: "clip" }, tinted(battle.colour(id), classIcon(player), " ", battle.vehicle(id))),
      h("span", { class: "muted" }, tier && `${tier} · `, classOf(player).name),
    ),
    h(
      "p",
      { class: "clip" },
      href ? h("a", { href, title: "This player across the library" }, player.name) : battle.playerName(id),
      h("span", { class: "muted" }, isNamed && player.clan && ` [${player.clan}]`),
      h(
        "span",
        { class: "muted" },
        isNamed && player.alias && (player.account ? ` · as ${player.alias}` : " · an alias"),
      ),
      h("span", { class: "muted" }, id === replay.recorder && " · recorded this"),
    ),
  ];
}

/**
 * The summary above the selected tank's events.
 * @param {Battle} battle
 * @returns {Panel}
 */
export function createTankSummary(battle) {
  const { session } = battle;
  const [head, bar, health, place] = [h("div"), h("i"), h("p"), h("p", { class: "muted" })];
  const cells = FIGURES.map(() => [0, 1, 2].map(() => h("td", { class: "number" })));
  const titles = ["Seen so far", "Seen in all", "Official"].map((title) => h("th", { class: "number" }, title));
  const rows = FIGURES.map(([title], i) => h("tr", {}, h("th", { scope: "row" }, title), cells[i]));
  const table = h("table", {}, h("thead", {}, h("tr", {}, h("td"), titles)), h("tbody", {}, rows));
  const element = h("div", { class: "tank" }, head, h("div", { class: "gauge" }, bar), health, place, table);

  function refresh() {
    const id = session.selected ?? NaN;
    const seen = battle.tallies(Infinity)(id);
    fill(head, identity(battle, id));
    element.style.setProperty("--tone", battle.colour(id));
    FIGURES.forEach(([, tally, official], i) => {
      setText(cells[i][1], formatNumber(seen[tally]));
      setText(cells[i][2], formatNumber(battle.player(id)?.result?.[official]));
    });
  }

  function update() {
    const id = session.selected ?? NaN;
    const entity = session.world.entities.get(id);
    const seen = battle.tallies(session.world.t)(id);
    const now = condition(battle, id);
    bar.style.scale = `${entity?.alive && entity.max_hp ? Math.min(1, (entity.hp ?? 0) / entity.max_hp) : 0} 1`;
    setText(health, now.health);
    setText(place, now.place);
    FIGURES.forEach(([, tally], i) => setText(cells[i][0], formatNumber(seen[tally])));
  }

  return { element, refresh, update };
}
