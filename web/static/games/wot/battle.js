import { countUntil } from "../../viewer/state/events.js";
import { byWeight } from "./classes.js";

/** @import { Player, Series } from "../../common/types.js" */
/** @import { Session } from "../../viewer/state/session.js" */

/** @typedef {{ title: string, hue: "ally" | "enemy", players: Player[], health: Series[] }} Side */
/** @typedef {{ kills: number, dealt: number, received: number }} Tally */

const UNKNOWN_TANK = "Unknown tank";

const PALETTES = {
  usual: { ally: "#5fd68f", enemy: "#ff6f63", recorder: "#ffd75e", neutral: "#d5dbe3" },
  colourBlind: { ally: "#5cbcf6", enemy: "#ff9d3b", recorder: "#ffffff", neutral: "#b9c1cc" },
};

/** Who is on which side, and what each tank is called: what every layer and panel asks. */
export class Battle {
  /** @type {Map<number, string>} */
  #vehicles = new Map();

  /**
   * @param {Session} session
   * @param {Series[]} series
   */
  constructor(session, series) {
    const { players, recorder } = session.replay;
    this.session = session;
    /** The recorder's team. */
    this.home = session.players.get(recorder ?? NaN)?.team ?? 1;

    /** @type {(title: string, hue: Side["hue"]) => Side} */
    const side = (title, hue) => ({
      title,
      hue,
      players: players.filter(({ team }) => this.#hue(team) === hue).sort(byWeight),
      health: series.filter(({ name, team }) => name === "health" && this.#hue(team) === hue),
    });
    const titles = recorder == null ? ["Team 1", "Team 2"] : ["Allies", "Enemies"];
    this.sides = [side(titles[0], "ally"), side(titles[1], "enemy")];

    // A clan brings five of the same tank, and a debriefing has to tell them apart.
    for (const twins of Map.groupBy(players, ({ team, vehicle }) => `${team} ${vehicle?.name}`).values()) {
      twins.forEach(({ id, vehicle }, i) => {
        this.#vehicles.set(id, (vehicle?.name ?? UNKNOWN_TANK) + (twins.length > 1 ? ` #${i + 1}` : ""));
      });
    }
  }

  get palette() {
    return this.session.settings.colourBlind ? PALETTES.colourBlind : PALETTES.usual;
  }

  /** @param {number | undefined} team */
  teamColour(team) {
    return this.palette[this.#hue(team)];
  }

  /** @param {number | undefined} id a tank's */
  colour(id) {
    return id === this.session.replay.recorder ? this.palette.recorder : this.teamColour(this.player(id)?.team);
  }

  /**
   * The colour of those who gain when a team suffers.
   * @param {number | undefined} team
   */
  rivalColour(team) {
    if (!team) return this.palette.neutral;
    return team === this.home ? this.palette.enemy : this.palette.ally;
  }

  /** @param {number | undefined} id */
  player(id) {
    return this.session.players.get(id ?? NaN);
  }

  /** @param {number | undefined} id */
  vehicle(id) {
    return this.#vehicles.get(id ?? NaN) ?? UNKNOWN_TANK;
  }

  /** @param {number | undefined} id */
  driver(id) {
    const player = this.player(id);
    return player ? this.session.names.of(player) : "Unknown player";
  }

  /**
   * A side's health as far as the recording shows it.
   * @param {Side} side
   * @param {number} t
   */
  health({ health }, t) {
    if (health.length === 0) return undefined;
    const values = health.map(
      ({ points }) =>
        points[
          Math.max(
            1,
            countUntil(points, t, ([time]) => time),
          ) - 1
        ][1],
    );
    return values.reduce((sum, value) => sum + value);
  }

  /**
   * What each tank was seen to do up to t. As in the game, harm to one's own team earns nothing.
   * @param {number} t
   * @returns {(id: number) => Tally}
   */
  tallies(t) {
    const { events, replay } = this.session;
    const none = () => ({ kills: 0, dealt: 0, received: 0 });
    const tallies = new Map(replay.players.map(({ id }) => [id, none()]));
    const of = (/** @type {number | undefined} */ id) => tallies.get(id ?? NaN) ?? none();
    for (const { actor, target, amount = 0 } of events.between("damage", -Infinity, t)) {
      of(target).received += amount;
      if (!this.areAllies(actor, target)) of(actor).dealt += amount;
    }
    for (const { actor, target } of events.between("kill", -Infinity, t)) {
      if (!this.areAllies(actor, target)) of(actor).kills++;
    }
    return of;
  }

  /**
   * @param {number | undefined} one
   * @param {number | undefined} other
   */
  areAllies(one, other) {
    const team = this.player(one)?.team;
    return team != null && team === this.player(other)?.team;
  }

  /** @param {number | undefined} team */
  #hue(team) {
    if (!team) return "neutral";
    return team === this.home ? "ally" : "enemy";
  }
}
