import { fill, h } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { followSettings } from "../settings/follow.js";
import { HOW_TO_RECORD } from "../settings/offer.js";
import { pluralise } from "../site/wording.js";

/** @import { Settings } from "../common/types.js" */

/**
 * A line on how far the watched folders have been added. It is hidden when there is nothing to say.
 * @param {(settings: Settings) => void} onChange
 */
export function watchingLine(onChange) {
  const text = h("span", { role: "status" });
  const progress = h("progress", { "aria-label": "Replays added" });
  const element = h(
    "section",
    { class: "watching card", hidden: true },
    text,
    progress,
    h("a", { href: "/settings" }, "Settings"),
  );
  followSettings((settings) => {
    const folders = settings.replay_dirs;
    const [replays, waiting, failed] = /** @type {const} */ (["replays", "waiting", "failed"]).map((name) =>
      folders.reduce((sum, folder) => sum + (folder[name] ?? 0), 0),
    );
    const isCounting = folders.some((folder) => folder.replays == null);
    const troubled = folders.find(({ problem }) => problem);
    const message = [
      isCounting && "Looking for replays…",
      troubled && `${troubled.path}: ${troubled.problem}`,
      folders.length > 0 && replays === 0 && `The watched folder has no replays yet. ${HOW_TO_RECORD}`,
      waiting > 0 && `Adding replays, newest first: ${formatNumber(replays - waiting)} of ${formatNumber(replays)}`,
      failed > 0 && `${pluralise(failed, "watched file")} could not be added.`,
    ].find(Boolean);
    fill(text, message);
    element.hidden = !message;
    progress.hidden = waiting === 0;
    progress.value = replays && 1 - waiting / replays;
    onChange(settings);
  });
  return element;
}
