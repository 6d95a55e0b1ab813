import { h } from "../../common/dom.js";

/**
 * Adds the style sheet of a module that is loaded late.
 * @param {URL} url
 */
export function loadStyles(url) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("A part of the page could not be loaded. Is Hindsight still running?"));
    document.head.append(h("link", { rel: "stylesheet", href: url.href, onload, onerror }));
  });
}
