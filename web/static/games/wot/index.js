import { get, getAll, ignoreNotFound } from "../../common/api.js";
import { say } from "../../locale/text.js";
import { planComparison } from "../../plan/comparison.js";
import { drawGrid } from "../../surface/grid.js";
import { TANK_MAP } from "../../surface/surface.js";
import { chatPanel, feedPanel } from "../../viewer/panels/feed.js";
import { report } from "../../common/toast.js";
import { Battle } from "./battle.js";
import { eventKinds } from "./kinds.js";
import { baseLayers } from "./layers/bases.js";
import { damageLayer, pingsLayer } from "./layers/effects.js";
import { groundLayer } from "./layers/ground.js";
import { labelLayers } from "./layers/labels.js";
import { lineReader, linesLayer } from "./layers/lines.js";
import { rangesLayer } from "./layers/ranges.js";
import { recapLayer, tracersLayer } from "./layers/shots.js";
import { tankLayers } from "./layers/tanks.js";
import { routeLayer, trailsLayer } from "./layers/trails.js";
import { hitsPanel } from "./panels/hits.js";
import { resultsPanel } from "./panels/results.js";
import { rosterPanel } from "./panels/roster.js";
import { createScoreboard, scoreText } from "./panels/scoreboard.js";
import { tankTooltip } from "./panels/tank.js";
import { tankPanel } from "./recap/panel.js";
import { reportPanel } from "./report/report.js";

/**
 * The replay still plays without a part that its decoding lacks, such as the shots of one from an older release.
 * @param {Error} error
 */
function ifMissing(error) {
  ignoreNotFound(error);
  return report(error);
}

/** @type {import("../../viewer/contracts.js").CreateGame} */
export const create = async (session) => (await createTankGame(session)).game;

/** @param {import("../../viewer/state/session.js").Session} session */
export async function createTankGame(session) {
  const [series, analysis, shots = [], log = []] = await Promise.all([
    get(`${session.path}/series`, session.source),
    get(`${session.path}/analysis`, session.source).catch(ifMissing),
    getAll(`${session.path}/shots`, session.source).catch(ifMissing),
    getAll(`${session.path}/log`).catch(ifMissing),
  ]);
  const battle = new Battle(session, series.items, shots, log);
  const isLearned = !session.isGuest && session.replay.map != null;
  const plan = isLearned ? planComparison(battle) : undefined;
  const { bases, captures } = baseLayers(battle);
  /** @type {Awaited<ReturnType<typeof create>>} */
  const game = {
    ...TANK_MAP,
    inMetres: true,
    describeLine: isLearned ? lineReader(session) : undefined,
    maxUpdateInterval: 2.5,
    layers: [
      groundLayer(session),
      ...(isLearned ? [linesLayer(session)] : []),
      { id: "grid", title: say("map.grid"), draw: drawGrid },
      bases,
      rangesLayer(battle),
      routeLayer(battle),
      trailsLayer(battle),
      recapLayer(battle),
      tracersLayer(battle),
      ...(plan ? [plan.layer] : []),
      ...tankLayers(battle),
      ...labelLayers(battle),
      captures,
      damageLayer(battle),
      pingsLayer(battle),
    ],
    kinds: eventKinds(battle),
    roster: rosterPanel(battle),
    panels: [
      ...(analysis ? [reportPanel(battle, analysis)] : []),
      tankPanel(battle),
      feedPanel,
      chatPanel,
      resultsPanel(battle),
      hitsPanel(battle),
      ...(plan ? [plan.panel] : []),
    ],
    exports: ["shots", "events", "tracks", "results", "packets"],
    spans: () => (analysis?.fights ?? []).map((fight) => ({ ...fight, colour: battle.teamColour(fight.winner) })),
    label: (id) => battle.vehicle(id),
    score: () => scoreText(battle),
    scoreboard: () => createScoreboard(battle),
    tooltip: (id) => tankTooltip(battle, id),
  };
  return { game, battle };
}
