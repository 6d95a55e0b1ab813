import { fill, h } from "../../common/dom.js";
import { keepingFocus } from "../../common/focus.js";
import { icon } from "../../common/icons.js";
import { pluralise } from "../../site/wording.js";
import { empty, iconButton } from "../widgets/controls.js";

/** @import { Bookmark } from "../../common/types.js" */
/** @import { Panel, PanelSpec } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

/** A pause in typing of this length saves the note. */
const SAVE_MS = 800;

/**
 * Bookmarks the playhead, and opens the note for typing.
 * @param {Session} session
 */
export async function addBookmark(session) {
  if (!session.rights.can_write) return;
  session.playback.pause();
  session.emit("panel", notesPanel.id);
  const bookmark = await session.bookmarks.add(session.t);
  if (bookmark) document.getElementById(`note-${bookmark.id}`)?.focus();
}

/**
 * @param {Session} session
 * @param {Bookmark} bookmark
 */
function noteField(session, { id, note }) {
  const { names, rights, bookmarks } = session;
  // A note with its names taken out must not be saved over the real one.
  if (!rights.can_write || names.redact(note) !== note) return h("p", {}, names.redact(note));
  const attributes = { rows: 2, maxlength: 4000, placeholder: "What happened here?", "aria-label": "Note" };
  const field = h("textarea", { id: `note-${id}`, ...attributes });
  let timer = 0;

  async function save() {
    clearTimeout(timer);
    const typed = field.value;
    if ((await bookmarks.annotate(id, typed.trim())) && field.value === typed) field.classList.remove("unsaved");
  }

  field.addEventListener("change", save);
  field.addEventListener("input", () => {
    field.classList.add("unsaved");
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_MS);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey && !event.isComposing)) field.blur();
  });
  field.defaultValue = note;
  return field;
}

/**
 * @param {Session} session
 * @returns {Panel}
 */
function createNotes(session) {
  const { bookmarks, rights, clock } = session;
  const list = h("ol", { class: "notes panel" });
  const add = h("button", { onclick: () => addBookmark(session) }, icon("bookmark"), "Bookmark this moment");
  const hint = "A bookmark keeps a moment with a note. Arrows and pen strokes on the map are saved with it.";
  const nothing = empty("bookmark", rights.can_write ? hint : "This replay has no bookmarks.");
  /** @type {Map<number, { item: HTMLElement, head: HTMLElement }>} */
  const cards = new Map();

  /**
   * A card is reused across refreshes, so that typing and clicks are not interrupted.
   * @param {Bookmark} bookmark
   */
  function createCard({ id, t }) {
    const head = h("span");
    const go = h("button", { class: "quiet", "data-focus": id, onclick: () => session.seek(t) }, head);
    const remove = iconButton("trash", "Delete the bookmark", () => bookmarks.remove(id));
    return { head, item: h("li", {}, h("div", {}, go, rights.can_write && remove), h("p")) };
  }

  /** @param {Bookmark} bookmark */
  function card(bookmark) {
    const { item, head } = cards.get(bookmark.id) ?? createCard(bookmark);
    cards.set(bookmark.id, { item, head });
    const { length } = bookmark.drawings;
    fill(head, h("time", {}, clock.format(bookmark.t)), length > 0 && pluralise(length, "drawing"));
    const field = item.children[1];
    if (!field.matches(".unsaved") && field !== document.activeElement) field.replaceWith(noteField(session, bookmark));
    return item;
  }

  function refresh() {
    const items = bookmarks.items.map(card);
    const isSame = items.length === list.children.length && items.every((item, i) => item === list.children[i]);
    if (!isSame) keepingFocus(list, () => fill(list, items));
    list.hidden = items.length === 0;
    nothing.hidden = items.length > 0;
  }

  function update() {
    const shown = bookmarks.shownAt(session.t);
    for (const [id, { item }] of cards) item.classList.toggle("latest", id === shown?.id);
  }

  const top = rights.can_write && h("div", { class: "filters" }, add);
  return { element: h("div", { class: "stack" }, top, list, nothing), refresh, update, events: () => bookmarks.items };
}

/** @type {PanelSpec} */
export const notesPanel = { id: "notes", title: "Notes", icon: "bookmark", create: createNotes };
