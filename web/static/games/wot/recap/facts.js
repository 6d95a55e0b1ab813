// A recap's statements. Each is a fact from the recording, and leads to its moment.

import { caveatMark, caveatNote } from "../../../common/caveat.js";
import { h } from "../../../common/dom.js";
import { squareOf } from "../../../surface/grid.js";
import { duration, formatNumber, metres } from "../../../common/numbers.js";
import { listOf, rich, say, term } from "../../../locale/text.js";
import { labelBadges } from "../../../site/moments.js";
import { sentences } from "../../../site/wording.js";
import { takenEvents } from "../shots/record.js";
import { action, moment, muted, tankName } from "../words.js";

/** @import { Child } from "../../../common/dom.js" */
/** @import { Recap } from "../../../common/types.js" */
/** @import { Key } from "../../../locale/text.js" */
/** @import { Battle } from "../battle.js" */

/** @typedef {(battle: Battle, recap: Recap) => Child[] | false} Fact */

/**
 * The causes that have a sentence of their own, with a killer and without one.
 * @type {Record<string, { by?: Key, alone: Key } | undefined>}
 */
const ENDS = {
  shot: { by: "recap.shot_by", alone: "recap.shot" },
  fire: { by: "recap.burned_by", alone: "recap.burned" },
  ramming: { by: "recap.rammed_by", alone: "recap.rammed" },
  drowning: { alone: "recap.drowned" },
  fall: { alone: "recap.fell" },
  overturned: { alone: "recap.overturned" },
};

/**
 * What killed the tank, and under that when and where.
 * @param {Battle} battle
 * @param {Recap} recap
 */
function lead(battle, { kill: { t, actor, target, at, reason = "" }, range }) {
  const { map } = battle.session.replay;
  const hasKiller = actor != null && actor !== target;
  const isShelled = hasKiller && reason === "shot" && battle.player(actor)?.vehicle?.class === "SPG";
  const own = isShelled ? "recap.shelled_by" : ENDS[reason]?.[hasKiller ? "by" : "alone"];
  const sentence = rich(own ?? (hasKiller ? "recap.destroyed_by" : "recap.destroyed"), {
    killer: tankName(battle, actor),
  });
  const details = [
    at && map && say("shot.in_square", { square: squareOf(map.bounds, at) }),
    range != null && say("recap.range", { distance: metres(range) }),
    !own && reason && term("reason", reason),
    hasKiller && battle.areAllies(actor, target) && say("tank_event.team_kill"),
  ];
  return [
    h("p", { class: "recap-lead" }, sentence),
    h(
      "p",
      { class: "muted" },
      moment(battle, t),
      details.map((item) => (item ? ` · ${item}` : null)),
    ),
  ];
}

/**
 * A replay cannot tell what the other team saw.
 * @param {Battle} battle
 * @param {Recap} recap
 */
function knowsItsSight(battle, { kill }) {
  const teams = battle.session.replay.merge?.files.map(({ recorder }) => battle.player(recorder ?? NaN)?.team);
  return (teams ?? [battle.recorderTeam]).every((team) => team === battle.player(kill.target)?.team);
}

/**
 * What the recording cannot tell about the hits, or nothing.
 * @param {Battle} battle
 * @param {Recap} recap
 */
function caveatOf(battle, recap) {
  const isSightUnknown = recap.shots.length > 0 && !knowsItsSight(battle, recap);
  return sentences(!recap.in_sight && say("recap.gap_caveat"), isSightUnknown && say("recap.sight_caveat"));
}

/** @type {Fact} */
function attackers(battle, recap) {
  const taken = takenEvents(recap.shots);
  const caveat = caveatOf(battle, recap);
  const mark = caveat && caveatMark(caveat);
  if (taken.length === 0) return [say("recap.no_hits"), mark];
  const names = [...Map.groupBy(taken, ({ actor }) => actor)].map(([actor, hits]) => {
    const tank = action(() => battle.session.seek(hits[0].t), tankName(battle, actor));
    const unseen = hits.filter(({ shot }) => !shot.from).length;
    const sight = unseen === 0 ? "in_sight" : unseen === hits.length ? "unseen" : "unseen_at_times";
    return knowsItsSight(battle, recap) ? h("span", {}, rich(`recap_attacker.${sight}`, { tank })) : tank;
  });
  const seconds = (taken.at(-1)?.t ?? 0) - taken[0].t;
  const slots = { attackers: listOf(names), count: taken.length, duration: duration(seconds) };
  return [...rich(seconds >= 1 ? "recap.hit_times_by" : "recap.hit_by", slots), mark];
}

/** @type {Fact} */
const crew = (_, { health_left }) => !!health_left && rich("recap.crew_killed", { health: formatNumber(health_left) });

/** @type {Fact} */
const health = (battle, { health, start }) =>
  health != null && rich("recap.health", { health: formatNumber(health), time: moment(battle, start) });

/** @type {Fact} */
function neighbours(battle, recap) {
  const [allies, enemies] = /** @type {const} */ (["allies", "enemies"]).map((side) => {
    if (!recap[side]) return null;
    const { near, unseen } = recap[side];
    const words = say(near.length > 0 ? `recap_count.${side}` : `recap_none.${side}`, { count: near.length });
    const link = action(() => battle.session.seek(recap.kill.t), words);
    link.title = near.map((one) => `${battle.vehicle(one.tank)} · ${metres(one.metres)}`).join("\n");
    return { link, unseen: unseen > 0 ? [say(`recap_count.${side}`, { count: unseen })] : [] };
  });
  if (!allies || !enemies) return false;
  const unseen = listOf([...allies.unseen, ...enemies.unseen]);
  const slots = { distance: metres(recap.nearby), allies: allies.link, enemies: enemies.link, unseen };
  return rich(unseen.length > 0 ? "recap.near_and_unseen" : "recap.near", slots);
}

/** @type {Fact} */
function lines(battle) {
  const { exposure } = battle.recaps;
  const withLine = (exposure?.enemies ?? []).filter(({ line }) => line === "open");
  if (!exposure || (withLine.length === 0 && !exposure.shelter)) return false;
  const unknown = exposure.enemies.filter(({ line }) => line === "unknown").length;
  const tanks = listOf(withLine.map(({ tank }) => tankName(battle, tank)));
  const parts = [
    withLine.length > 0 && rich(unknown > 0 ? "recap.lines_and_unknown" : "recap.lines", { tanks, count: unknown }),
    exposure.shelter && [say("recap.shelter", { distance: metres(exposure.shelter.metres) })],
    [muted(say("recap.lines_source", { count: exposure.battles }))],
  ];
  return parts.flatMap((words) => (words ? [...words, " "] : []));
}

/** @type {Fact} */
const lamp = (battle, { lamp, kill }) =>
  lamp != null && rich("recap.lamp", { time: moment(battle, lamp.t), duration: duration(kill.t - lamp.t) });

/** @type {Fact} */
function gun(battle, { gun, reload, kill }) {
  if (gun === "empty") return rich("recap.no_shells");
  if (reload?.amount == null) return false;
  const loaded = reload.t + reload.amount;
  if (gun === "loaded") return rich("recap.loaded", { time: moment(battle, loaded) });
  const link = (/** @type {Child[]} */ ...words) => action(() => battle.session.seek(reload.t), ...words);
  return rich("recap.reloading", { link, duration: duration(Math.max(0.1, loaded - kill.t)) });
}

/**
 * @param {Battle} battle
 * @param {Recap} recap
 */
export function recapFacts(battle, recap) {
  const facts = [crew, attackers, health, neighbours, lamp, gun, lines].map((fact) => fact(battle, recap));
  const caveat = caveatOf(battle, recap);
  return [
    ...lead(battle, recap),
    labelBadges(recap.labels),
    ...facts.map((words) => words && h("p", {}, words)),
    caveat && caveatNote(caveat),
  ];
}
