import { UNKNOWN } from "../common/numbers.js";
import { editionOf } from "../games/editions.js";
import { LOCALE, say, term } from "../locale/text.js";

const DAY = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short", year: "numeric" });
const TIME = new Intl.DateTimeFormat(LOCALE, { timeStyle: "short" });
const DAY_AND_TIME = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const WEEKDAY = new Intl.DateTimeFormat(LOCALE, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
const ZONED = new Intl.DateTimeFormat(LOCALE, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/** The one zone that times are shown in. */
export const TIME_ZONE = TIME.resolvedOptions().timeZone;

const TIERS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI"];

const MODES = ["standard", "encounter", "assault", "supremacy"];

/** @param {string} value of the filter `mode`, which takes a type of battle too */
export const kindName = (value) => (MODES.includes(value) ? term("mode", value) : term("battle_type", value));

/**
 * Players know a side by where it starts, not by its number.
 * @param {{ side_names?: string[] } | null | undefined} map
 * @param {number} number
 */
export const sideName = (map, number) =>
  map?.side_names?.[number - 1] ? term("side", map.side_names[number - 1]) : say("side.numbered", { number });

/** @param {...(string | false | 0 | null | undefined)} items of one line; empty ones are left out */
export const dotted = (...items) => items.filter(Boolean).join(" · ");

/** @param {...(string | false | 0 | null | undefined)} items of one paragraph; empty ones are left out */
export const sentences = (...items) => items.filter(Boolean).join(" ");

/** @param {string} name */
export function nameThePage(name) {
  document.title = dotted(name, "Hindsight");
}

/**
 * A timestamp without a time zone is shown unchanged.
 * @param {string | undefined} timestamp
 * @returns {[day: string, time: string]}
 */
export function dayAndTime(timestamp) {
  const date = new Date(timestamp ?? NaN);
  return Number.isNaN(date.getTime()) ? [UNKNOWN, ""] : [DAY.format(date), TIME.format(date)];
}

/** @param {string | undefined} timestamp */
export const dayWithTime = (timestamp) => (timestamp ? DAY_AND_TIME.format(new Date(timestamp)) : UNKNOWN);

/**
 * The day of two timestamps, or both days if they differ.
 * @param {string} from
 * @param {string} to
 */
export const daysOf = (from, to) => WEEKDAY.formatRange(new Date(from), new Date(to));

/**
 * A timestamp without a time zone is the recorder's own clock.
 * @param {string | undefined} timestamp
 */
export const dayTimeAndZone = (timestamp) =>
  timestamp?.endsWith("Z") ? ZONED.format(new Date(timestamp)) : dayWithTime(timestamp);

/**
 * When a battle was played: by the game server's clock, or failing that by the recorder's.
 * @param {{ started_at?: string, played_at?: string }} battle
 */
export const playedAt = ({ started_at, played_at }) => started_at ?? played_at;

/**
 * A date alone would be read as UTC, and shown as the day before in America.
 * @param {string} day such as "2023-07-16"
 */
export const dayName = (day) => dayAndTime(`${day}T12:00`)[0];

/** @param {number} tier */
export const romanTier = (tier) => TIERS[tier - 1];

/**
 * The tier of a player's tank in Roman numerals, if it is known.
 * @param {import("../common/types.js").Player | undefined} player
 * @returns {string | undefined}
 */
export const tierName = (player) => romanTier(player?.vehicle?.tier ?? 0);

/** @param {number} bytes */
export function diskSize(bytes) {
  return bytes < 1e9
    ? say("unit.megabytes", { count: Math.ceil(bytes / 1e6) })
    : say("unit.gigabytes", { count: bytes / 1e9 });
}

/**
 * Both tank games have a Himmelsdorf, a T-34 and a version 9.4.
 * @param {string} name
 * @param {string | undefined} game
 */
export const inGame = (name, game) => dotted(name, editionOf(game));
