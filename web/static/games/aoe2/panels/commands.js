import { fill, h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { empty } from "../../../viewer/widgets/controls.js";
import { timedList } from "./timed-list.js";

/** @import { Command } from "../../../common/types.js" */
/** @import { Panel } from "../../../viewer/contracts.js" */
/** @import { Match } from "../match.js" */

/** @type {Record<string, string>} the players' words for kinds with unclear names */
const KIND_LABELS = {
  multi_queue: "train",
  queue: "train",
  give_attribute: "tribute",
  give_attribute2: "tribute",
  give_attributes: "tribute",
  give_attributes_rge: "tribute",
  sell_commodity: "sell",
  buy_commodity: "buy",
  interact: "right-click",
  unit_ai_state: "stance",
  form_formation: "formation",
};

/** @param {string} kind */
const kindLabel = (kind) => KIND_LABELS[kind] ?? kind.replaceAll("_", " ");

/**
 * The orders that players gave, by kind and by player.
 * @param {Match} match
 * @returns {Promise<Panel>}
 */
export async function commandsPanel(match) {
  const { session } = match;
  const all = await match.commands();
  if (all.length === 0) return { element: empty("pin", "The recording holds no orders.") };

  const kinds = [...Map.groupBy(all, ({ kind }) => kindLabel(kind))].sort(([, a], [, b]) => b.length - a.length);
  const kind = h(
    "select",
    { name: "kind", "aria-label": "Kind of order", onchange: filter },
    h("option", { value: "" }, "All kinds"),
    kinds.map(([name, orders]) => h("option", { value: name }, `${name} (${formatNumber(orders.length)})`)),
  );
  const players = session.replay.players.map(({ id }) => h("option", { value: id }));
  const player = h(
    "select",
    { name: "player", "aria-label": "Player", onchange: filter },
    h("option", { value: "" }, "All players"),
    players,
  );
  const count = h("footer", { class: "muted", role: "status" });
  const list = timedList(session, "Orders", describe, (order) => {
    const subject = unitsOf(order)[0] ?? order.target;
    if (subject != null) session.select(subject);
  });

  /** @param {Command} order */
  function describe(order) {
    const { actor, at, target, text, detail = {} } = order;
    const units = unitsOf(order).length;
    const facts = [
      text,
      detail.to_player_id != null && `to ${match.playerName(detail.to_player_id)}`,
      units > 1 && `${units} units`,
      target != null && session.world.entities.has(target)
        ? `on ${match.label(target)}`
        : at && `at ${at.x.toFixed(0)}, ${at.y.toFixed(0)}`,
    ];
    return [
      match.player(actor),
      ` ${kindLabel(order.kind)} `,
      h("span", { class: "muted" }, facts.filter(Boolean).join(" ")),
    ];
  }

  function filter() {
    const shown = all.filter(
      (order) =>
        (!kind.value || kindLabel(order.kind) === kind.value) &&
        (!player.value || order.actor === Number(player.value)),
    );
    list.show(shown);
    fill(count, shown.length < all.length && `${formatNumber(shown.length)} of `, `${formatNumber(all.length)} orders`);
  }

  function refresh() {
    for (const option of players) option.text = match.playerName(Number(option.value));
    list.redraw();
  }

  filter();
  const element = h(
    "div",
    { class: "aoe-column aoe-commands" },
    h("div", { class: "aoe-tools" }, kind, player),
    list.element,
    count,
  );
  return { element, refresh, update: list.update };
}

/**
 * @param {Command} order
 * @returns {number[]}
 */
function unitsOf({ detail = {} }) {
  const lists = [detail.unit_ids, detail.building_ids, [detail.unit_id ?? 0], [detail.building_id ?? 0]];
  return lists.find((ids) => ids && ids[0] > 0) ?? [];
}
