import { send } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";

/** @import { Game } from "../common/types.js" */

/**
 * A button for each game that generates its demo and opens it.
 * @param {Game[]} games
 */
export function demoButtons(games) {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const buttons = games.map((game) => {
    const mark = h("span", { class: "mark" }, icon("play"));
    const label = h("span", { class: "clip" }, game.name);
    const button = h(
      "button",
      { "data-demo": game.id, onclick: open },
      mark,
      label,
      h("span", { class: "badge warn" }, "Simulated"),
    );

    async function open() {
      button.disabled = problem.hidden = true;
      fill(mark, h("span", { class: "spinner" }));
      try {
        location.assign(`/replays/${(await send("POST", `/games/${game.id}/demo`)).id}`);
      } catch (error) {
        fill(problem, /** @type {Error} */ (error).message);
        problem.hidden = false;
      }
      button.disabled = false;
      fill(mark, icon("play"));
    }
    return button;
  });
  return h("div", { class: "demos" }, buttons, problem);
}

/** @param {Game[]} games */
export function demoMenu(games) {
  const menu = h("div", { id: "demo-menu", popover: true }, demoButtons(games));
  const opener = h("button", { class: "quiet", popovertarget: menu.id, onclick: place }, "Demo", icon("down"));

  function place() {
    const { right, bottom } = opener.getBoundingClientRect();
    menu.style.inset = `${bottom + 6}px ${document.documentElement.clientWidth - right}px auto auto`;
  }
  return [opener, menu];
}
