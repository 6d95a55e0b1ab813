import { fill, h } from "../../common/dom.js";
import { icon } from "../../common/icons.js";
import { SPEEDS } from "../playback/playback.js";
import { iconButton, setPressed } from "../widgets/controls.js";
import { toast } from "../widgets/toast.js";
import { createScrubber } from "./scrubber.js";

/** @import { Workspace } from "../shell/workspace.js" */
/** @import { Session } from "../state/session.js" */

/**
 * The battle clock. Typing a time into it goes there.
 * @param {Session} session
 */
function createClock(session) {
  const { clock } = session;
  /** @type {HTMLInputElement} */
  const input = h("input", {
    class: "clock",
    "aria-label": "Battle clock; type a time to go to",
    title: "Type a time to go to (T)",
    autocomplete: "off",
    onfocus: () => input.select(),
    onblur: () => session.redraw(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") go(input.value);
      if (event.key === "Enter" || event.key === "Escape") input.blur();
    },
  });

  /** @param {string} text */
  function go(text) {
    const t = clock.parse(text);
    if (t == null) return toast("Type a time as the clock shows it, such as 5:00.");
    if (t < session.start || t > session.end) {
      toast(`This recording runs from ${clock.format(session.start)} to ${clock.format(session.end)}.`);
    }
    session.seek(t);
  }

  session.on("frame", () => {
    const time = clock.format(session.t);
    if (document.activeElement !== input && input.value !== time) input.value = time;
  });
  return input;
}

/**
 * The bottom of the page: the buttons, the clock and the scrubber.
 * @param {Session} session
 * @param {Workspace} workspace
 */
export function createTransport(session, workspace) {
  const { playback } = session;
  const play = h("button", { class: "primary square play", onclick: () => playback.toggle() });
  const loop = iconButton("loop", "Loop", () => playback.toggleLoop(), "L");
  /** @type {HTMLSelectElement} */
  const speed = h(
    "select",
    { "aria-label": "Speed", title: "Speed (↓ ↑)", onchange: () => playback.setSpeed(Number(speed.value)) },
    SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );

  function refresh() {
    play.ariaLabel = playback.playing ? "Pause" : "Play";
    play.title = `${play.ariaLabel} (Space)`;
    fill(play, icon(playback.playing ? "pause" : "play"));
    setPressed(loop, playback.loop != null);
    speed.value = String(playback.speed);
  }
  refresh();
  session.on("playback", refresh);

  return h(
    "footer",
    { class: "transport" },
    h(
      "div",
      {},
      iconButton("previous", "Previous event", () => workspace.skip(-1), "Shift+←"),
      play,
      iconButton("next", "Next event", () => workspace.skip(1), "Shift+→"),
      createClock(session),
    ),
    createScrubber(session),
    h("div", {}, speed, loop),
  );
}
