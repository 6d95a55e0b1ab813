import { apiUrl } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { icon } from "../../common/icons.js";
import { humanise } from "../../site/wording.js";
import { saveClip } from "../clip/dialog.js";
import { saveSnapshot } from "../map/snapshot.js";
import { checkbox } from "../widgets/controls.js";
import { toast } from "../widgets/toast.js";

/** @import { MapView } from "../map/view.js" */
/** @import { Session } from "../state/session.js" */

const FORMATS = { csv: "CSV", jsonl: "JSON Lines" };

// These outlast the menu, which is built anew each time it opens.
const only = { entity: false, loop: false };
let isDataOpen = false;

/** @param {Session} session */
async function copyLink(session) {
  session.emit("link");
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link to this moment is copied.");
  } catch {
    toast("This browser keeps its clipboard from plain HTTP pages. The address bar holds the same link.");
  }
}

/**
 * The content of the export menu.
 * @param {Session} session
 * @param {MapView} map
 * @param {() => void} close
 */
export function exportChoices(session, map, close) {
  const { path, selected, clock, game } = session;
  const { loop } = session.playback;
  /** @type {Map<HTMLAnchorElement, string>} */
  const links = new Map();

  /** @param {Partial<typeof only>} changes */
  function narrow(changes) {
    Object.assign(only, changes);
    const filters = { entity: only.entity ? selected : null, ...(only.loop && loop) };
    for (const [link, file] of links) {
      link.href = apiUrl(`${path}/export/${file}`, file.startsWith("results.") ? {} : filters).href;
    }
  }

  const tables = game.exports.map((table) => {
    const formats = Object.entries(FORMATS).map(([extension, format]) => {
      const link = h("a", { class: "button quiet", download: true, "aria-label": `${table} as ${format}` }, format);
      links.set(link, `${table}.${extension}`);
      return link;
    });
    return h("div", { class: "formats" }, h("span", {}, humanise(table)), formats);
  });
  narrow({});

  const action = (/** @type {() => unknown} */ run) => () => {
    close();
    run();
  };
  const file = (/** @type {string} */ route) => ({ class: "item", download: true, href: apiUrl(path + route).href });
  /** @type {HTMLDetailsElement} */
  const data = h(
    "details",
    { class: "data", open: isDataOpen, ontoggle: () => (isDataOpen = data.open) },
    h("summary", {}, "Tables for spreadsheets and scripts"),
    tables,
    selected != null && checkbox(`Only ${game.label(selected)}`, only.entity, (entity) => narrow({ entity })),
    loop &&
      checkbox(`Only the loop, ${clock.format(loop.from)} to ${clock.format(loop.to)}`, only.loop, (on) =>
        narrow({ loop: on }),
      ),
    h("a", file("/export/replay.sqlite"), icon("grid"), "The whole replay as SQLite"),
  );
  return [
    h("button", { class: "item", onclick: action(() => saveSnapshot(session, map)) }, icon("image"), "View as PNG"),
    h("button", { class: "item", onclick: action(() => saveClip(session, map)) }, icon("play"), "Loop as video"),
    h("button", { class: "item", onclick: action(() => copyLink(session)) }, icon("link"), "Copy link"),
    h("a", file("/file"), icon("download"), "Original file"),
    data,
    session.replay.merge && h("p", { class: "notice" }, "Tables and files hold this one replay, not the merge."),
    session.names.hidden && h("p", { class: "notice warn" }, "Tables and files hold the real names."),
  ];
}
