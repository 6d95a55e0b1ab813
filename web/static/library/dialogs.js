import { send } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { titleAndTags } from "../site/title-and-tags.js";

/** @import { Replay } from "../common/types.js" */

/**
 * @param {Replay} replay
 * @param {() => void} onDone
 */
export function editTitleAndTags(replay, onDone) {
  const { fields, save } = titleAndTags(replay);
  showDialog("Title and tags", fields, h("button", { class: "primary" }, "Save"), async () => {
    await save();
    onDone();
  });
}

/**
 * @param {Replay} replay
 * @param {string} name
 * @param {() => void} onDone
 */
export function askToDelete(replay, name, onDone) {
  const content = [
    h("p", {}, h("strong", {}, name), h("br"), h("span", { class: "muted" }, replay.file_name)),
    h("p", {}, "The library's copy of the file goes too, with its bookmarks and drawings. This cannot be undone."),
  ];
  showDialog("Delete this replay?", content, h("button", { class: "danger" }, "Delete"), async () => {
    await send("DELETE", `/replays/${replay.id}`);
    onDone();
  });
}

/**
 * Shows a dialog, which stays open with the reason if its action fails.
 * @param {string} heading
 * @param {Node[]} content
 * @param {HTMLButtonElement} confirm
 * @param {() => Promise<void>} action
 */
function showDialog(heading, content, confirm, action) {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await action();
      dialog.close();
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
      problem.hidden = confirm.disabled = false;
    }
  }

  const form = h(
    "form",
    { onsubmit },
    h("h2", {}, heading),
    content,
    problem,
    h("div", { class: "actions" }, cancel, confirm),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "form-dialog", "aria-label": heading, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}
