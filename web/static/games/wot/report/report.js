import { fill, h } from "../../../common/dom.js";
import { headline } from "../panels/results.js";
import { clanName } from "../words.js";
import { HEALTH_CAVEAT, leadChart, teamCharts } from "./charts.js";
import { distantSection, focusSection } from "./command.js";
import { fightsSection } from "./fights.js";
import { pointsStatement } from "./points.js";
import { recorderSection } from "./recorder.js";
import { turnStatement } from "./turn.js";

/** @import { Analysis } from "../../../common/types.js" */
/** @import { Panel, PanelSpec } from "../../../viewer/contracts.js" */
/** @import { Battle } from "../battle.js" */

/**
 * @param {Battle} battle
 * @param {Analysis} analysis
 * @returns {Panel}
 */
function createReport(battle, analysis) {
  const { session } = battle;
  const lead = analysis.lead ? [leadChart(battle, analysis.lead)] : [];
  const teams = teamCharts(battle);
  const [top, middle] = [h("div"), h("div")];
  const elements = (/** @type {typeof teams} */ charts) => charts.map(({ element }) => element);
  const element = h(
    "div",
    { class: "panel report" },
    top,
    elements(lead),
    middle,
    h("details", { class: "more" }, h("summary", {}, "Each team over time"), elements(teams)),
    h("p", { class: "footnote" }, HEALTH_CAVEAT),
  );
  const { battle_start, battle_end } = session.replay;
  const gaps = [
    (battle_start == null || battle_start < session.start) && "starts late",
    battle_end == null && "ends early",
  ].filter(Boolean);

  let shown = "";
  function refresh() {
    // A new selection changes nothing here, and must not close what is open.
    const state = JSON.stringify([session.settings, session.events.loading]);
    if (state === shown) return;
    shown = state;
    const partial =
      gaps.length > 0 &&
      h("p", { class: "muted" }, `The replay ${gaps.join(" and ")}, so the report covers only a part.`);
    fill(
      top,
      h("section", {}, headline(battle), clans(battle), partial, pointsStatement(battle), mergeNote(session)),
      recorderSection(battle),
    );
    fill(
      middle,
      lead.length > 0 && h("section", {}, turnStatement(battle, analysis)),
      fightsSection(battle, analysis.fights),
      distantSection(battle, analysis),
      focusSection(battle, analysis),
    );
    [...lead, ...teams].forEach((chart) => chart.refresh());
  }

  function update() {
    [...lead, ...teams].forEach((chart) => chart.update());
    element.querySelectorAll(".fight").forEach((row, i) => {
      const { start, end } = analysis.fights[i];
      row.classList.toggle("now", session.t >= start && session.t <= end);
    });
  }
  return { element, refresh, update };
}

/**
 * The battle's story.
 * @param {Battle} battle
 * @param {Analysis} analysis
 * @returns {PanelSpec}
 */
export function reportPanel(battle, analysis) {
  const create = () => createReport(battle, analysis);
  return { id: "report", formerId: "health", title: "Report", icon: "chart", opensFirst: true, create };
}

/**
 * Who played whom, if a clan had a team: more than half of it, and at least four. A clan against itself is only practising.
 * @param {Battle} battle
 */
function clans(battle) {
  const tags = battle.sides.map(({ players }) => {
    const groups = [...Map.groupBy(players, ({ clan }) => clan)];
    return groups.find(([tag, members]) => tag && members.length >= 4 && 2 * members.length > players.length)?.[0];
  });
  if (battle.session.names.hidden || tags[0] === tags[1]) return null;
  const [ours, theirs] = tags.map((tag, i) => (tag ? clanName(battle, tag) : battle.sides[i].title));
  return h("p", { class: "clans" }, ours, " v ", theirs);
}

/**
 * What the report has from other players' replays.
 * @param {Battle["session"]} session
 */
function mergeNote({ replay: { merge, battle_end } }) {
  if (!merge || merge.files.length < 2) return null;
  const parts = [(battle_end ?? 0) > merge.files[0].end && "ending", merge.results_from && "results"].filter(Boolean);
  const borrowed = parts.length > 0 && ` Another player's replay gave the ${parts.join(" and the ")}.`;
  return h("p", { class: "muted" }, `Merged from ${merge.files.length} replays.`, borrowed);
}
