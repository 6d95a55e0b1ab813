import { h } from "../../../common/dom.js";

/** @import { Child } from "../../../common/dom.js" */

/**
 * @param {string} title
 * @param {string} source where its figures come from
 * @param {...(Child | Child[])} content
 */
export const section = (title, source, ...content) =>
  h("section", { "aria-label": title }, h("h3", {}, title, h("span", {}, source)), ...content);
