import { send } from "../common/api.js";
import { h } from "../common/dom.js";

/**
 * The fields for a replay's title and tags. The caller puts them in a form.
 * @param {import("../common/types.js").Replay} replay
 * @param {string} [placeholder] for the tags
 */
export function titleAndTags(replay, placeholder) {
  const autocomplete = "off";
  const title = h("input", { name: "title", value: replay.title, maxlength: 200, autocomplete, autofocus: true });
  const tags = h("input", { name: "tags", value: replay.tags.join(", "), placeholder, autocomplete });

  function save() {
    const typed = tags.value.split(",").flatMap((tag) => tag.trim() || []);
    // Unchanged tags are not sent: one that was set through the API may contain a comma.
    const newTags = tags.value === tags.defaultValue ? undefined : typed;
    return send("PATCH", `/replays/${replay.id}`, { title: title.value.trim(), tags: newTags });
  }

  return { fields: [h("label", {}, "Title", title), h("label", {}, "Tags, with commas between them", tags)], save };
}
