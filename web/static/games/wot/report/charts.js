import { lineChart, valueAt } from "../../../viewer/widgets/chart.js";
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
