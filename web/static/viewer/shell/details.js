import { send } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";

/** @import { Session } from "../state/session.js" */

/**
 * The form for a replay's title and tags.
 * @param {Session} session
 * @param {() => void} close
 */
export function detailsForm(session, close) {
  const { replay } = session;
  const title = h("input", { name: "title", value: replay.title, maxlength: 200, autofocus: true });
  const tags = h("input", { name: "tags", value: replay.tags.join(", "), placeholder: "clan war, to review" });
  const problem = h("div", { role: "alert" });

  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    const typed = tags.value.split(",").flatMap((tag) => tag.trim() || []);
    const changes = { title: title.value.trim(), tags: tags.value === tags.defaultValue ? undefined : typed };
    try {
      const saved = await send("PATCH", session.path, changes);
      Object.assign(replay, { title: saved.title, tags: saved.tags });
      session.emit("replay");
      close();
    } catch (error) {
      fill(problem, h("p", { class: "notice bad" }, /** @type {Error} */ (error).message));
    }
  }

  return h(
    "form",
    { class: "details", autocomplete: "off", onsubmit: save },
    h("label", {}, "Title", title),
    h("label", {}, "Tags, with commas between them", tags),
    problem,
    h("button", { class: "primary" }, "Save"),
  );
}
