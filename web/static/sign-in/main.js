import { get, send } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { parameter } from "../site/address.js";
import { brand } from "../site/page.js";

const token = h("input", { id: "token", type: "password", required: true, autocomplete: "current-password" });
const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
const browse = h("a", { href: destination(), hidden: true }, "Look around without signing in");

fill(
  document.body,
  h(
    "form",
    { class: "sign-in card", onsubmit: signIn },
    brand(),
    h("h1", {}, "Sign in"),
    h("p", { class: "muted" }, "Whoever runs this server can give you its access token."),
    h("label", {}, "Access token", token),
    problem,
    h("button", { class: "primary" }, "Sign in"),
    browse,
  ),
);
token.focus();

get("/session").then((rights) => {
  if (rights.can_write) location.replace(destination());
  browse.hidden = !rights.can_read;
}, showProblem);

/** Where the visitor came from. A link must not be able to send them on to another site. */
function destination() {
  const next =
    URL.canParse(parameter("next") || "/", location.href) && new URL(parameter("next") || "/", location.href);
  return next && next.origin === location.origin && next.protocol === location.protocol ? next.href : "/";
}

/** @param {Event} event */
async function signIn(event) {
  event.preventDefault();
  problem.hidden = true;
  try {
    await send("POST", "/session", { token: token.value.trim() });
    location.replace(destination());
  } catch (error) {
    showProblem(/** @type {Error} */ (error));
    token.select();
  }
}

/** @param {Error} error */
function showProblem(error) {
  fill(problem, error.message);
  problem.hidden = false;
}
