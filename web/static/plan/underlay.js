// What the library knows of the other side, under a plan.

import { paintRoutes } from "../clan/openings.js";
import { get, getAll } from "../common/api.js";
import { NewestRequest } from "../common/async.js";
import { fill, h } from "../common/dom.js";
import { duration } from "../common/numbers.js";
import { say } from "../locale/text.js";
import { heatOf } from "../map/heat.js";
import { clanLink, heatmapLink } from "../site/address.js";
import { edgesOf } from "../surface/grid.js";

/** @import { Frame, Layer, PanelSpec } from "../viewer/contracts.js" */
/** @import { PlanSession } from "./session.js" */
/** @typedef {{ battles: number, href: string, about: string, draw: (frame: Frame) => void }} Underlay */

const HEAT = /** @type {const} */ (["presence", "damage", "deaths"]);

/**
 * @param {PlanSession} session
 * @returns {{ layer: Layer, panel: PanelSpec }}
 */
export function underlay(session) {
  const { map, enemy_side: opposite, game, simulated } = session.plan;
  const key = encodeURIComponent(map?.key ?? "");
  const scope = { simulated: simulated ? "" : "false" };
  const requests = new NewestRequest();
  /** @type {Underlay | undefined} */
  let shown;

  /** @type {(layer: typeof HEAT[number], signal: AbortSignal) => Promise<Underlay>} */
  async function readHeat(layer, signal) {
    const query = { ...scope, layer, who: "all", side: opposite };
    const heatmap = await get(`/maps/${key}/heatmap`, query, signal);
    // A map that the game has rebuilt since may have other bounds.
    const fits = String(heatmap.map?.bounds) === String(map?.bounds);
    const { canvas } = heatOf(heatmap);
    /** @param {Frame} frame */
    function draw(frame) {
      const { left, top, width, height } = edgesOf(frame);
      if (fits) Object.assign(frame.ctx, { globalAlpha: 0.7 }).drawImage(canvas, left, top, width, height);
    }
    return {
      battles: fits ? heatmap.battles : 0,
      href: heatmapLink(map?.key ?? "", query),
      about: say("underlay.about_heat"),
      draw,
    };
  }

  /** @type {(clan: import("../common/types.js").ClanCount, signal: AbortSignal) => Promise<Underlay>} */
  async function readOpenings(clan, signal) {
    const query = { ...scope, game, realm: clan.realm, spawn: opposite };
    const { battles, seconds } = await get(`/clans/${encodeURIComponent(clan.tag)}/openings/${key}`, query, signal);
    const about = say("underlay.about_openings", { length: duration(seconds) });
    const href = clanLink(clan.tag, clan, { map: map?.key, side: opposite });
    return { battles: battles.length, href, about, draw: (frame) => paintRoutes(frame, battles, Math.floor(frame.t)) };
  }

  async function create() {
    const [all, latest] = await Promise.all([
      getAll("/clans"),
      get("/replays", { map: map?.key, group: "battle", sort: "-date", limit: 200 }),
    ]);
    const opponents = latest.items.flatMap(({ players }) => players.filter(({ side }) => side === opposite));
    const clans = all.filter((one) => one.game === game && opponents.some(({ clan }) => clan === one.tag));
    const choices = [
      { text: say("underlay.nothing"), read: async () => undefined },
      ...HEAT.map((layer) => ({ text: say(`underlay.heat.${layer}`), read: readHeat.bind(null, layer) })),
      ...clans.map((clan) => ({
        text: say("heatmap.openings", { clan: clan.tag }),
        read: readOpenings.bind(null, clan),
      })),
    ];
    const status = h("div", { role: "status" });
    async function onchange() {
      const signal = requests.start();
      try {
        shown = await choices[picker.selectedIndex].read(signal);
        const source = shown?.battles
          ? [
              h("a", { href: shown.href }, say("count.battles", { count: shown.battles })),
              h("p", { class: "muted" }, shown.about),
            ]
          : say("underlay.none");
        fill(status, shown && source);
      } catch (error) {
        if (signal.aborted) return;
        const { status: code, message } = /** @type {import("../common/api.js").Problem} */ (error);
        shown = undefined;
        fill(status, code === 404 ? say("underlay.none") : message);
      }
      session.redraw();
    }
    /** @type {HTMLSelectElement} */
    const picker = h(
      "select",
      { "aria-label": say("underlay.title"), onchange },
      choices.map(({ text }) => h("option", {}, text)),
    );
    return {
      element: h("div", { class: "panel underlay" }, picker, status, h("p", { class: "muted" }, say("underlay.lines"))),
    };
  }
  return {
    layer: { id: "underlay", draw: (frame) => shown?.draw(frame) },
    panel: { id: "scout", title: say("underlay.title"), icon: "search", create },
  };
}
