import { fill, h } from "./dom.js";

/** Browsers cannot lay out anything much taller. A longer list maps the scroll bar on to its rows. */
const MAX_HEIGHT = 8_000_000;

let lists = 0;

/**
 * @typedef {object} ListOptions
 * @property {string} label
 * @property {"listbox" | "tree" | "group"} role
 * @property {number} rowHeight
 * @property {(index: number) => HTMLElement} row
 * @property {(index: number) => void} [onChoose] a row was clicked, or reached by the keyboard
 */

/** A list of any length that holds only the rows in view. */
export class VirtualList {
  count = 0;
  /** The index of the chosen row, or -1. */
  chosen = -1;

  #options;
  #id = `list-${++lists}`;
  #rows = h("div");
  #window = h("div", { class: "virtual-window" }, this.#rows);
  #spacer = h("div", {}, this.#window);
  /** @type {Map<number, HTMLElement>} */
  #rendered = new Map();
  /** Pixels of rows above the window. */
  #offset = 0;
  #height = 0;
  #scrolledTo = 0;
  /** @type {(() => void) | null} a scroll that waits for the list to have a height */
  #pending = null;

  /** @param {ListOptions} options */
  constructor(options) {
    this.#options = options;
    const { role, label, rowHeight, onChoose } = options;
    this.element = h("div", { class: "virtual-list", role, "aria-label": label, tabindex: 0 }, this.#spacer);
    this.element.style.setProperty("--row", `${rowHeight}px`);
    this.element.addEventListener("scroll", () => this.#readScroll() && this.#draw());
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    if (onChoose) {
      this.element.addEventListener("keydown", (event) => this.#key(event));
      // Not "click": the rows may scroll before the button is released. A tap sends this event too, and a swipe does not.
      this.#window.addEventListener("mousedown", (event) => {
        const index = this.indexAt(event);
        if (event.button !== 0 || index < 0 || index >= this.count) return;
        event.preventDefault();
        this.element.focus({ preventScroll: true });
        this.choose(index);
      });
    }
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  /** The first and the last row in view. */
  get range() {
    const { rowHeight } = this.#options;
    const last = Math.ceil((this.#offset + this.#height) / rowHeight) - 1;
    return [Math.floor(this.#offset / rowHeight), Math.min(last, this.count - 1)];
  }

  /** @param {MouseEvent} event */
  indexAt({ clientY }) {
    return Math.floor((this.#offset + clientY - this.#window.getBoundingClientRect().top) / this.#options.rowHeight);
  }

  /**
   * Rebuilds the visible rows.
   * @param {number} [count]
   */
  refresh(count = this.count) {
    this.#readScroll();
    this.count = count;
    this.#rendered.clear();
    this.#spacer.style.height = `${Math.min(count * this.#options.rowHeight, MAX_HEIGHT)}px`;
    this.#moveTo(this.#offset);
  }

  /** @param {number} index */
  choose(index) {
    this.mark(index);
    this.#options.onChoose?.(index);
  }

  /**
   * Shows a row as chosen, without calling onChoose.
   * @param {number} index
   */
  mark(index) {
    this.chosen = index;
    this.#draw();
  }

  /**
   * Scrolls as little as brings a row into view.
   * @param {number} index
   */
  reveal(index) {
    const { rowHeight } = this.#options;
    this.#readScroll();
    this.#moveTo(Math.min(index * rowHeight, Math.max(this.#offset, (index + 1) * rowHeight - this.#measure())));
  }

  /**
   * @param {number} index
   * @param {number} [share] how far down the window the row goes
   */
  centre(index, share = 0.5) {
    const { rowHeight } = this.#options;
    this.#pending = this.#measure() ? null : () => this.centre(index, share);
    this.#moveTo((index - Math.floor((this.#height * share) / rowHeight)) * rowHeight);
  }

  #measure() {
    return (this.#height = this.element.clientHeight || this.#height);
  }

  #resize() {
    this.#measure();
    this.#moveTo(this.#offset);
    this.#pending?.();
  }

  /** Pixels of rows for each pixel of scrollTop. */
  get #scrollRatio() {
    const whole = this.count * this.#options.rowHeight;
    return whole > MAX_HEIGHT ? (whole - this.#height) / (MAX_HEIGHT - this.#height) : 1;
  }

  /** @param {number} offset */
  #moveTo(offset) {
    const whole = this.count * this.#options.rowHeight;
    this.#window.style.height = `${Math.min(this.#height, whole)}px`;
    this.#offset = Math.max(0, Math.min(offset, whole - this.#height));
    const scrollTop = this.#offset / this.#scrollRatio;
    // Setting it needlessly would stop a scroll that is under way.
    if (Math.abs(scrollTop - this.element.scrollTop) >= 1) this.element.scrollTop = scrollTop;
    // The browser also moves a list that has shrunk, which must not pass for the user's scrolling.
    this.#scrolledTo = this.element.scrollTop;
    this.#draw();
  }

  /** Takes over the user's scrolling, whose event comes up to a frame late. Returns whether there was any. */
  #readScroll() {
    const { scrollTop, clientHeight } = this.element;
    if (scrollTop === this.#scrolledTo || clientHeight === 0) return false;
    this.#scrolledTo = scrollTop;
    this.#offset = Math.max(0, scrollTop * this.#scrollRatio);
    return true;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (this.#scrollRatio === 1 || event.ctrlKey) return;
    event.preventDefault();
    this.#moveTo(this.#offset + event.deltaY * (event.deltaMode ? this.#options.rowHeight : 1));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [first, last] = this.range;
    const page = Math.max(1, last - first - 1);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = steps[/** @type {keyof typeof steps} */ (event.key)];
    if (!step || event.target !== this.element) return;
    event.preventDefault();
    event.stopPropagation();
    if (this.count === 0) return;
    const index = Math.max(0, Math.min((this.chosen < 0 ? first - 1 : this.chosen) + step, this.count - 1));
    this.reveal(index);
    this.choose(index);
  }

  #draw() {
    const { row, rowHeight, onChoose } = this.#options;
    const [first, last] = this.range;
    /** @type {Map<number, HTMLElement>} */
    const rendered = new Map();
    let changed = this.#rows.childElementCount !== last - first + 1;
    for (let index = first; index <= last; index++) {
      changed ||= !this.#rendered.has(index);
      const element = this.#rendered.get(index) ?? row(index);
      element.id = `${this.#id}-${index}`;
      if (onChoose) element.ariaSelected = String(index === this.chosen);
      rendered.set(index, element);
    }
    this.#rendered = rendered;
    if (changed) fill(this.#rows, [...rendered.values()]);
    this.#rows.style.translate = `0 ${Math.round(first * rowHeight - this.#offset)}px`;
    if (onChoose) this.element.setAttribute("aria-activedescendant", rendered.get(this.chosen)?.id ?? "");
  }
}
