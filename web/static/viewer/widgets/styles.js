import { Problem, repeating } from "../../common/api.js";
import { h } from "../../common/dom.js";

/**
 * Adds the style sheet of a module that is loaded late.
 * @param {URL} url
 */
export function loadStyles(url) {
  return repeating(
    () =>
      new Promise((onload, reject) => {
        const link = h("link", { rel: "stylesheet", href: url.href, onload, onerror });
        function onerror() {
          link.remove();
          reject(new Problem(0, "A part of the page could not be loaded. Is Hindsight still running?"));
        }
        document.head.append(link);
      }),
  );
}
