import { get, getAll } from "../../common/api.js";
import { countUntil } from "../../viewer/state/events.js";
import { tinted } from "../../viewer/widgets/controls.js";

/** @import { Command, EntityType, Series } from "../../common/types.js" */
/** @import { Session } from "../../viewer/state/session.js" */

/**
 * A type of entity, with what the map needs to draw it. `id` is absent for a type that was never on the map.
 * @typedef {EntityType & { id?: number, size: number, civilian: boolean, flat: boolean }} Kind
 */

const GAIA = "#d9d2bd";
/** Okabe and Ito's palette, in the order of the players. */
const COLOUR_BLIND = ["#2f8fdc", "#e8641b", "#f0e442", "#cc79a7", "#8fd3ff", "#00c08b", "#ffffff", "#e69f00"];

// The stream does not say what a type is for, so its name picks the symbol.
const CIVILIAN = /villager|builder|farmer|lumberjack|miner|forager|hunter|shepherd|fish|repairer|trade/i;
const FLAT = /farm|pasture|fish trap/i;

/** @type {Kind} */
const UNKNOWN = { name: "Unknown", class: "unit", size: 0.5, civilian: false, flat: false };

/** @param {Session} session */
export async function loadMatch(session) {
  const [{ types }, { items }] = await Promise.all([get(`${session.path}/types`), get(`${session.path}/series`)]);
  return new Match(session, types, items);
}

/** What the layers and panels know of one game, beyond its entities. */
export class Match {
  /** @type {Promise<Command[]> | undefined} */
  #commands;
  /** @type {Map<number | undefined, Kind>} */
  #kinds = new Map();
  /** @type {Map<string, Series["points"]>} */
  #series;

  /**
   * @param {Session} session
   * @param {Record<string, EntityType>} types
   * @param {Series[]} series
   */
  constructor(session, types, series) {
    this.session = session;
    this.#series = new Map(series.map(({ name, player, points }) => [`${name} ${player}`, points]));
    for (const [id, type] of Object.entries(types)) {
      this.#kinds.set(Number(id), {
        ...UNKNOWN,
        ...type,
        id: Number(id),
        civilian: CIVILIAN.test(type.name),
        flat: FLAT.test(type.name),
      });
    }
  }

  /** @param {number | undefined} type */
  kind(type) {
    return this.#kinds.get(type) ?? UNKNOWN;
  }

  /** @param {number | undefined} owner */
  colour(owner = 0) {
    const player = this.session.players.get(owner);
    if (!player) return GAIA;
    return (!this.session.settings.colourBlind && player.colour) || COLOUR_BLIND[(owner - 1) % COLOUR_BLIND.length];
  }

  /**
   * A player's colour, light enough to read as text.
   * @param {number | undefined} owner
   */
  textColour(owner) {
    return mix(this.colour(owner), 255, 0.3);
  }

  /** @param {number | undefined} owner */
  playerName(owner) {
    const player = this.session.players.get(owner ?? NaN);
    return player ? this.session.names.of(player) : owner === 0 ? "Gaia" : "Someone";
  }

  /** @param {number | undefined} owner */
  player(owner) {
    return tinted(this.textColour(owner), this.playerName(owner));
  }

  /** @param {number} id */
  label(id) {
    const entity = this.session.world.entities.get(id);
    return entity ? this.kind(entity.type).name : `Entity ${id}`;
  }

  /**
   * @param {string} name such as "food"
   * @param {number} player
   */
  points(name, player) {
    return this.#series.get(`${name} ${player}`) ?? [];
  }

  /**
   * A series' value at the playhead, if it has one by then.
   * @param {string} name
   * @param {number} player
   * @returns {number | undefined}
   */
  current(name, player) {
    const points = this.points(name, player);
    return points[countUntil(points, this.session.t, ([t]) => t) - 1]?.[1];
  }

  commands() {
    this.#commands ??= getAll(`${this.session.path}/commands`).catch((error) => {
      this.#commands = undefined;
      throw error;
    });
    return this.#commands;
  }
}

/**
 * Moves a #rrggbb colour part of the way to a grey.
 * @param {string} colour
 * @param {number} grey from 0 to 255
 * @param {number} part
 */
export function mix(colour, grey, part) {
  return `rgb(${channels(colour).map((channel) => Math.round(channel + (grey - channel) * part))})`;
}

/** @param {string} colour as #rrggbb */
export function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}
