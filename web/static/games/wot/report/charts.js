import { h } from "../../../common/dom.js";
import { formatNumber } from "../../../common/numbers.js";
import { lineChart, valueAt } from "../../../viewer/widgets/chart.js";
import { showFight } from "./fights.js";
import { action, moment, teamName } from "../words.js";
import { signed } from "./recorder.js";

/** @import { Analysis } from "../../../common/types.js" */
/** @import { Line } from "../../../viewer/widgets/chart.js" */
/** @import { Battle, Side } from "../battle.js" */

export const HEALTH_CAVEAT =
  "Health lost out of sight shows when the tank is next seen or destroyed. " +
  "A dashed line is an estimate, while the health of some tanks is unknown.";

/**
 * @param {Battle} battle
 * @param {NonNullable<Analysis["lead"]>} lead
 */
export function leadChart(battle, { points, turn }) {
  const { session, sides } = battle;
  const unknown = sides.map((side) => battle.series(side, "unknown_health"));
  const times = unknown.flatMap((line) => line.map(([t]) => t)).sort((a, b) => a - b);
  /** @type {Line["points"]} */
  const estimated = times.map((t) => [t, Math.max(...unknown.map((line) => valueAt(line, t) ?? 0))]);
  const now = () => (valueAt(estimated, session.t) ? "unknown" : signed(valueAt(points, session.t) ?? 0));
  const legend = () => `${now()} at ${session.clock.format(session.t)}`;
  return lineChart(session, "Lead in health, as seen", () => [
    {
      label: sides[0].title,
      colour: battle.palette.ally,
      colourBelowZero: battle.palette.enemy,
      points,
      estimated,
      legend,
      mark: turn?.t,
    },
  ]);
}

/**
 * Both teams' health and numbers over time, and their points in a mode that has those.
 * @param {Battle} battle
 */
export function teamCharts(battle) {
  /** @type {(title: string, measure: (side: Side) => Omit<Line, "label" | "colour">) => ReturnType<typeof lineChart>} */
  const chart = (title, measure) =>
    lineChart(battle.session, title, () =>
      battle.sides.map((side) => ({ label: side.title, colour: battle.palette[side.relation], ...measure(side) })),
    );
  const scores = battle.session.events.between("points", -Infinity, Infinity);
  /** @type {(side: Side) => Pick<Line, "points">} */
  const score = ({ players }) => ({
    points: scores.filter(({ team }) => team === players[0]?.team).map(({ t, amount = 0 }) => [t, amount]),
  });
  return [
    ...(scores.length > 0 ? [chart("Points", score)] : []),
    chart("Team health, as seen", (side) => ({
      points: battle.series(side, "health"),
      estimated: battle.series(side, "unknown_health"),
      legend: () => battle.health(side).text,
    })),
    chart("Tanks left", (side) => ({ points: battle.series(side, "alive") })),
  ];
}

/**
 * The turning point in words, with the fight that cost most of the lead.
 * @param {Battle} battle
 * @param {Analysis} analysis
 */
export function turnStatement(battle, { lead, fights }) {
  const turn = lead?.turn;
  const victims = battle.session.events.between("kill", -Infinity, Infinity).map(({ target }) => target);
  if (new Set(victims).size < victims.length) {
    return h("p", { class: "muted" }, "Tanks respawn here, so a lead in health gives no turning point.");
  }
  if (!turn) {
    const { winner_team } = battle.session.replay;
    const reason = winner_team === 0 ? "A draw has no" : "Without the outcome there is no";
    return h("p", { class: "muted" }, winner_team ? "No turning point was found." : `${reason} turning point.`);
  }
  const fight = turn.fight == null ? undefined : fights[turn.fight];
  const isEnemy = turn.team !== battle.recorderTeam;
  return h(
    "p",
    { class: "turn" },
    h("b", {}, "Turning point. "),
    [
      teamName(battle, turn.team),
      ` led by ${isEnemy ? "up to " : ""}${formatNumber(turn.lead)} health at `,
      moment(battle, turn.t),
    ],
    [". The lead was gone at ", moment(battle, turn.level), "."],
    fight
      ? [" They lost most in ", action(() => showFight(battle, fight), `the fight at ${fight.squares[0]}`), "."]
      : null,
  );
}
