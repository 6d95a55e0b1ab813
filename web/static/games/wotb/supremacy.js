// Supremacy's points and bases. A replay does not say where the bases are, so they are a line at the top of the map.

import { formatNumber } from "../../common/numbers.js";
import { drawOnBackground, textImage } from "../../viewer/map/text.js";
import { edgesOf } from "../wot/layers/grid.js";
import { teamName } from "../wot/words.js";

/** @import { GameEvent } from "../../common/types.js" */
/** @import { EventKinds, Layer } from "../../viewer/contracts.js" */
/** @import { Battle } from "../wot/battle.js" */

const GAP = 16;

/**
 * Each side's points, with the bases between them.
 * @param {Battle} battle
 * @param {number} t
 * @returns {[text: string, colour: string][]}
 */
function standing(battle, t) {
  /** @type {(kind: string, key: "team" | "text") => Map<unknown, GameEvent>} */
  const latest = (kind, key) =>
    new Map(battle.session.events.between(kind, -Infinity, t).map((event) => [event[key], event]));
  const owners = latest("base_owner", "text");
  const bases = [...latest("base_progress", "text").values()]
    .sort((a, b) => String(a.text).localeCompare(String(b.text)))
    .map(({ text, team, amount }) => {
      const capture = team ? ` ${amount}% to ${battle.sides[team === battle.recorderTeam ? 0 : 1].title}` : "";
      return /** @type {[string, string]} */ ([text + capture, battle.teamColour(owners.get(text)?.team)]);
    });
  const points = latest("points", "team");
  const [ours, theirs] = [battle.recorderTeam, 3 - battle.recorderTeam].map((team) => {
    const text = `${formatNumber(points.get(team)?.amount)} points`;
    return /** @type {[string, string]} */ ([text, battle.teamColour(team)]);
  });
  return points.size > 0 ? [ours, ...bases, theirs] : bases;
}

/**
 * @param {Battle} battle
 * @returns {Layer}
 */
export function supremacyLayer(battle) {
  return {
    id: "supremacy",
    title: "Points and bases",
    draw(frame) {
      const { ctx, camera, t } = frame;
      // It goes above the map where there is room, and always clear of the grid and the buttons.
      const { top } = edgesOf(frame);
      const y = top > 100 ? top - 36 : Math.max(top + 16, 60);
      const texts = standing(battle, t).map(([text, colour]) => textImage(text, colour, camera.width < 500 ? 11 : 13));
      let x = (camera.width - texts.reduce((sum, { width }) => sum + width + GAP, -GAP)) / 2;
      for (const text of texts) {
        drawOnBackground(ctx, text, x + text.width / 2, y);
        x += text.width + GAP;
      }
    },
  };
}

/**
 * @param {Battle} battle
 * @returns {EventKinds}
 */
export function supremacyKinds(battle) {
  /** @type {Omit<EventKinds[string], "describe">} */
  const shared = { title: "Capture", icon: "flag", colour: ({ team }) => battle.teamColour(team) };
  return {
    base_owner: {
      ...shared,
      mark: "flag",
      describe: ({ team, text }) =>
        team ? [teamName(battle, team), ` took base ${text}`] : [`Base ${text} is neutral`],
    },
    base_progress: {
      ...shared,
      select: captureStarts,
      describe: ({ team = 0, text }) => [teamName(battle, team), ` began to capture base ${text}`],
    },
    points: { ...shared, select: () => [], describe: () => [] },
  };
}

/** @param {GameEvent[]} events */
function captureStarts(events) {
  const capturers = new Map();
  return events.filter(({ team, text }) => {
    const isNew = team && team !== capturers.get(text);
    capturers.set(text, team);
    return isNew;
  });
}
