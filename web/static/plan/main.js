import { get } from "../common/api.js";
import { drawBase } from "../games/wot/layers/bases.js";
import { groundLayer } from "../games/wot/layers/ground.js";
import { lineReader, linesLayer } from "../games/wot/layers/lines.js";
import { PALETTES } from "../games/wot/battle.js";
import { say } from "../locale/text.js";
import { changed, parameter } from "../site/address.js";
import { drawGrid } from "../surface/grid.js";
import { TANK_MAP } from "../surface/surface.js";
import { openViewer } from "../viewer/shell/open.js";
import { createHeader } from "./header.js";
import { PlanSession } from "./session.js";
import { grabToken, teamColour, tokenLayer } from "./token-layer.js";
import { tokenPanel } from "./token-panel.js";
import { underlay } from "./underlay.js";

/**
 * @param {PlanSession} session
 * @returns {import("../viewer/contracts.js").GameView}
 */
function planView(session) {
  const { map, side } = session.plan;
  const under = session.isGuest ? undefined : underlay(session);
  /** @param {import("../viewer/contracts.js").Frame} frame */
  function drawBases(frame) {
    for (const base of map?.bases ?? [])
      drawBase(frame, base, base.team ? teamColour(session, base.team !== side) : PALETTES.usual.neutral);
  }
  return {
    ...TANK_MAP,
    inMetres: true,
    describeLine: under && lineReader(session),
    maxUpdateInterval: 0,
    layers: [
      groundLayer(session),
      ...(under ? [under.layer, linesLayer(session)] : []),
      { id: "grid", title: say("map.grid"), draw: drawGrid },
      { id: "bases", title: say("layer.bases"), thumbnail: true, draw: drawBases },
      tokenLayer(session),
    ],
    kinds: {},
    roster: tokenPanel(session),
    panels: under ? [under.panel] : [],
    exports: [],
    label: (id) => session.world.tokens.get(id)?.label ?? "",
    grab: (id) => grabToken(session, id),
  };
}

/** The open plan, for tests and the browser's console. */
export const viewer = openViewer(async (id) => {
  const [plan, phases, rights] = await Promise.all([
    get(`/plans/${id}`),
    get(`/plans/${id}/bookmarks`),
    get("/session"),
  ]);
  if (!parameter("t")) history.replaceState(null, "", changed({ t: phases.items.at(0)?.t }));
  const session = new PlanSession(plan, rights);
  session.game = planView(session);
  return session;
}, createHeader);
