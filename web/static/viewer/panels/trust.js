import { get } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";
import { formatNumber, hex } from "../../common/numbers.js";
import { humanise, pluralise } from "../../site/wording.js";

/** @import { Check, Role } from "../../common/types.js" */
/** @import { PanelSpec } from "../contracts.js" */
/** @import { Session } from "../state/session.js" */

const VERDICTS = {
  agrees: ["Agrees", "good"],
  differs: ["Differs", "bad"],
  expected: ["Expected gap", ""],
  unchecked: ["Not checked", ""],
};

/** @param {Check[]} checks */
function verdict(checks) {
  const count = (/** @type {Check["verdict"]} */ verdict) => checks.filter((one) => one.verdict === verdict).length;
  const [agree, expected, differ] = [count("agrees"), count("expected"), count("differs")];
  const made = agree + expected + differ;
  if (made === 0) return h("p", { class: "notice" }, "This recording holds nothing to check the decoding against.");
  const sentences = [
    `The decoding agrees with ${agree} of ${pluralise(made, "check")}.`,
    expected > 0 && `In ${expected} there is a gap, because one player's replay cannot show everything.`,
    differ > 0 &&
      `In ${differ} it differs${checks.every(({ own }) => own) ? "" : "; there, trust the official figure"}.`,
  ];
  const tone = differ > 0 ? "warn" : agree > expected ? "good" : "";
  return h("p", { class: `notice ${tone}` }, sentences.filter(Boolean).join(" "));
}

/**
 * @param {Check} check
 * @param {(text: string) => string} redact
 */
function checkItem({ name, stream, official, own, verdict, note }, redact) {
  const [word, tone] = VERDICTS[verdict];
  const [found, total] = [formatNumber(stream), formatNumber(official)];
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, humanise(name)), h("span", { class: `badge ${tone}` }, word)),
    official != null && h("p", {}, own ? `${found} of ${total}` : `${found} seen · ${total} official`),
    h("p", { class: "muted" }, redact(note)),
  );
}

/** @param {Role} role */
function roleItem({ name, assigned, type, subtype, packets, evidence }) {
  const numbers = [type, subtype].flatMap((n) => (n == null ? [] : hex(n)));
  const badge = assigned ? h("code", {}, numbers.join(" / ")) : h("span", { class: "badge warn" }, "Not found");
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, humanise(name)), badge),
    packets > 0 && h("p", {}, pluralise(packets, "packet")),
    h("p", { class: "muted" }, evidence),
  );
}

/** @param {Session} session */
async function createTrust(session) {
  const { understood, checks, roles } = await get(`${session.path}/report`);
  const { replay, names } = session;
  const element = h("div", { class: "panel trust" });
  const redact = (/** @type {string} */ text) => names.redact(text);
  const share = `${Math.floor(understood * 100)}% of ${pluralise(replay.packet_count ?? 0, "packet")}`;
  const file = () => [replay.version && `Game version ${replay.version}`, !names.hidden && replay.file_name];

  const [made, unchecked] = [true, false].map((wanted) =>
    checks.filter((check) => (check.verdict !== "unchecked") === wanted),
  );
  const uncheckedList = h("ul");
  const folded = [
    unchecked.length > 0 && h("details", {}, h("summary", {}, `Not checked: ${unchecked.length}`), uncheckedList),
    roles.length > 0 &&
      h("details", {}, h("summary", {}, "What the packets mean, and why"), h("ul", {}, roles.map(roleItem))),
  ];

  function refresh() {
    fill(
      uncheckedList,
      unchecked.map((check) => checkItem(check, redact)),
    );
    fill(
      element,
      replay.simulated && h("p", { class: "notice warn" }, "This battle is simulated. Nobody played it."),
      replay.warnings.map((warning) => h("p", { class: "notice warn" }, redact(warning))),
      verdict(checks),
      made.length > 0 && [h("h3", {}, "Checks"), h("ul", {}, ...made.map((check) => checkItem(check, redact)))],
      folded[0],
      h("h3", {}, "Understood"),
      h("progress", { value: understood, "aria-label": "Share of packets understood" }),
      h("p", {}, `The meaning of ${share} is decoded. All of them are kept, and can be read under Packets.`),
      folded[1],
      h("h3", {}, "File"),
      file().map((line) => line && h("p", { class: "muted" }, line)),
    );
  }
  return { element, refresh };
}

/** @type {PanelSpec} */
export const trustPanel = { id: "trust", title: "Trust", icon: "shield", create: createTrust };
