import { fill, h } from "../../common/dom.js";
import { titleAndTags } from "../../site/title-and-tags.js";

/** @import { Session } from "../state/session.js" */

/**
 * The form for a replay's title and tags.
 * @param {Session} session
 * @param {() => void} close
 */
export function detailsForm(session, close) {
  const { replay } = session;
  const form = titleAndTags(replay, "clan war, to review");
  const problem = h("div", { role: "alert" });

  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    try {
      const saved = await form.save();
      Object.assign(replay, { title: saved.title, tags: saved.tags });
      session.emit("replay");
      close();
    } catch (error) {
      fill(problem, h("p", { class: "notice bad" }, /** @type {Error} */ (error).message));
    }
  }

  return h(
    "form",
    { class: "details", onsubmit: save },
    form.fields,
    problem,
    h("button", { class: "primary" }, "Save"),
  );
}
