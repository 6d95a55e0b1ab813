import { h } from "../../common/dom.js";
import { formatNumber } from "../../common/numbers.js";
import { tinted } from "../../viewer/widgets/controls.js";

/** @import { EventOf } from "../../common/types.js" */
/** @import { EventKind, EventKinds } from "../../viewer/contracts.js" */
/** @import { Match } from "./match.js" */

/** @typedef {EventOf<"kill" | "damage" | "conversion">} UnitEvent */

/**
 * The text and icon of each kind of event.
 * @param {Match} match
 * @returns {EventKinds}
 */
export function eventKinds(match) {
  const { names } = match.session;

  /** @type {(event: UnitEvent, role: "actor" | "target") => HTMLElement} */
  const unit = ({ detail = {}, ...event }, role) => {
    const element = tinted(
      match.textColour(detail[`${role}_owner`]),
      detail[`${role}_name`] ?? `Entity ${event[role]}`,
    );
    element.title = match.playerName(detail[`${role}_owner`]);
    return element;
  };
  /** @param {UnitEvent} event */
  const isBuilding = ({ detail }) => match.kind(detail?.target_type).class === "building";
  /** @param {...import("../../common/dom.js").Child} words */
  const strong = (...words) => h("b", {}, ...words);

  /** @type {Pick<EventKind<UnitEvent>, "colour">} */
  const byUnit = { colour: ({ detail }) => match.textColour(detail?.actor_owner) };
  /** @type {Pick<EventKind, "colour" | "entities">} here the actor is a player, whose number is no entity's id */
  const byPlayer = { colour: ({ actor }) => match.textColour(actor), entities: () => [] };

  return {
    kill: {
      title: "Kills",
      icon: "skull",
      ...byUnit,
      describe: (event) =>
        event.actor == null
          ? [unit(event, "target"), isBuilding(event) ? " fell" : " died"]
          : [unit(event, "actor"), isBuilding(event) ? " razed " : " killed ", unit(event, "target")],
    },
    age: {
      title: "Ages",
      icon: "flag",
      mark: "flag",
      ...byPlayer,
      describe: ({ actor, detail }) => [match.player(actor), " reached the ", strong(detail?.name)],
    },
    research: {
      title: "Research",
      icon: "check",
      ...byPlayer,
      describe: ({ actor, detail }) => [match.player(actor), ` researched ${detail?.name}`],
    },
    tribute: {
      title: "Tribute",
      icon: "arrow",
      ...byPlayer,
      describe: ({ actor, target, amount, detail }) => [
        match.player(actor),
        ` sent ${formatNumber(amount)} ${detail?.resource} to `,
        match.player(target),
      ],
    },
    market: {
      title: "Market",
      icon: "loop",
      ...byPlayer,
      describe({ actor, amount = NaN, detail }) {
        const signedGold = detail?.gold ?? NaN;
        // Only opposite signs tell which way the trade went.
        const verb = amount * signedGold < 0 ? (amount > 0 ? "bought" : "sold") : "traded";
        const [goods, gold] = [amount, signedGold].map((sum) => formatNumber(Number.isNaN(sum) ? null : Math.abs(sum)));
        return [match.player(actor), ` ${verb} ${goods} ${detail?.resource} for ${gold} gold`];
      },
    },
    conversion: {
      title: "Conversions",
      icon: "people",
      mark: "dot",
      ...byUnit,
      describe: (event) => [unit(event, "actor"), " converted ", unit(event, "target")],
    },
    damage: {
      title: "Damage",
      icon: "spark",
      bulk: true,
      off: true,
      ...byUnit,
      describe: (event) =>
        event.actor == null
          ? [unit(event, "target"), " lost ", strong(formatNumber(event.amount))]
          : [unit(event, "actor"), " hit ", unit(event, "target"), " for ", strong(formatNumber(event.amount))],
    },
    chat: {
      title: "Chat",
      icon: "chat",
      off: true,
      ...byPlayer,
      describe: ({ actor, text = "", detail }) => [
        match.player(actor),
        ["team", "enemy"].includes(detail?.channel ?? "") && h("span", { class: "muted" }, ` to ${detail?.channel}`),
        `: ${names.redact(text)}`,
      ],
    },
    restart: {
      title: "Restarts",
      icon: "undo",
      mark: "cross",
      describe: ({ text }) => [text],
    },
  };
}
