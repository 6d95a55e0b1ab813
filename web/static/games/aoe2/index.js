import { h } from "../../common/dom.js";
import { formatNumber } from "../../common/numbers.js";
import { say } from "../../locale/text.js";
import { chatPanel, feedPanel } from "../../viewer/panels/feed.js";
import { gapLayer } from "./gaps.js";
import { eventKinds } from "./kinds.js";
import { fightsLayer, ordersLayer } from "./map/activity.js";
import { Fog } from "./map/fog.js";
import { EntityMarkers } from "./map/entities.js";
import { groundLayer } from "./map/ground.js";
import { healthLayer, namesLayer, selectionLayer } from "./map/labels.js";
import { sceneryLayer } from "./map/scenery.js";
import { TILE_ASPECT } from "./map/tiles.js";
import { loadMatch } from "./match.js";
import { chartsPanel } from "./panels/charts.js";
import { commandsPanel } from "./panels/commands.js";
import { playersPanel } from "./panels/players.js";
import { statePanel } from "./panels/state.js";

/** @type {import("../../viewer/contracts.js").CreateGame} */
export async function create(session) {
  const match = await loadMatch(session);
  const fog = new Fog(match);
  const markers = new EntityMarkers(match, fog);
  return {
    // The game's diamond: the origin is its left corner.
    projection: [1, -TILE_ASPECT, 1, TILE_ASPECT],
    closest: 48,
    maxUpdateInterval: 0.3,
    layers: [
      groundLayer(session),
      sceneryLayer(match),
      fog.layer,
      ordersLayer(match),
      markers.layer,
      fightsLayer(match, fog),
      healthLayer(match, markers),
      namesLayer(match, markers),
      selectionLayer(match, markers),
      gapLayer(match),
    ],
    gaps: match.gaps,
    kinds: eventKinds(match),
    roster: { id: "players", title: say("aoe2.players"), icon: "people", create: () => playersPanel(match) },
    panels: [
      feedPanel,
      chatPanel,
      { id: "charts", title: say("aoe2.charts"), icon: "chart", create: () => chartsPanel(match) },
      { id: "commands", title: say("aoe2.orders"), icon: "pin", create: () => commandsPanel(match) },
      { id: "state", title: say("aoe2.state"), icon: "tree", tall: true, create: () => statePanel(match) },
    ],
    exports: ["packets", "events", "commands", "tracks"],
    label: (id) => match.label(id),
    playersOwnEntities: true,
    pick: (_, pixel) => markers.pick(pixel),
    tooltip(id) {
      // Under fog the marker has a building as it was last seen.
      const { type, owner, hp, max_hp } = markers.markerOf(id)?.entity ?? {};
      const health = h("span", { class: "muted" }, ` ${formatNumber(hp)} / ${formatNumber(max_hp)}`);
      return [h("b", {}, match.kind(type).name), " ", match.player(owner), health];
    },
  };
}
