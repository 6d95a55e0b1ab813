import { fill, h } from "../../common/dom.js";
import { formatNumber } from "../../common/numbers.js";

/** @import { Span } from "./hex-view.js" */
/** @import { Payload } from "./payload.js" */

/** @type {[name: string, width: number, read: (view: DataView, little: boolean) => number | bigint][]} */
const NUMBER_TYPES = [
  ["u8", 1, (view) => view.getUint8(0)],
  ["i8", 1, (view) => view.getInt8(0)],
  ["u16", 2, (view, little) => view.getUint16(0, little)],
  ["i16", 2, (view, little) => view.getInt16(0, little)],
  ["u32", 4, (view, little) => view.getUint32(0, little)],
  ["i32", 4, (view, little) => view.getInt32(0, little)],
  ["u64", 8, (view, little) => view.getBigUint64(0, little)],
  ["i64", 8, (view, little) => view.getBigInt64(0, little)],
  ["f32", 4, (view, little) => Number(view.getFloat32(0, little).toPrecision(7))],
  ["f64", 8, (view, little) => Number(view.getFloat64(0, little).toPrecision(12))],
];

/** The bytes from the start of the selection, read as numbers. Those as wide as the selection stand out. */
export function readings() {
  let little = true;
  let redraw = () => {};
  const where = h("span", { class: "muted" });
  const order = h("button", { class: "quiet", title: "Change the byte order", onclick: swap }, "Little-endian");
  const values = h("dl");
  const element = h(
    "section",
    { class: "readings", "aria-label": "Selected bytes as numbers" },
    h("div", {}, where, order),
    values,
  );

  function swap() {
    little = !little;
    fill(order, little ? "Little-endian" : "Big-endian");
    redraw();
  }

  /**
   * @param {Payload} payload
   * @param {Span | null} span
   */
  function show(payload, span) {
    redraw = () => show(payload, span);
    const bytes = span ? Array.from({ length: 8 }, (_, i) => payload.at(span.offset + i)) : [];
    const view = new DataView(Uint8Array.from(bytes, (byte) => byte ?? 0).buffer);
    const length = span && `${formatNumber(span.length)} ${span.length === 1 ? "byte" : "bytes"}`;
    fill(where, span ? `${length} at ${formatNumber(span.offset)}` : "Select bytes");
    fill(
      values,
      NUMBER_TYPES.map(([name, width, read]) => {
        const text = bytes[width - 1] == null ? "–" : String(read(view, little));
        const attributes = { class: width === span?.length && "same-width", "data-reading": name };
        return h("div", attributes, h("dt", {}, name), h("dd", { class: "clip", title: text }, text));
      }),
    );
  }

  return { element, show };
}
