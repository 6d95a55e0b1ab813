import { say, tell } from "../locale/text.js";

/** @import { Answer, Item, Method } from "../../types/routes.js" */

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** An error answer, with the server's `detail` as its message. */
export class Problem extends Error {
  /**
   * @param {number} status 0 when the server did not answer
   * @param {string} detail
   * @param {number} [retryAfter] seconds
   */
  constructor(status, detail, retryAfter = 1) {
    super(detail);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/**
 * Whether the server was away or busy, so that the same request may succeed later.
 * @param {Problem} problem
 */
export const isTemporary = ({ status }) => [0, 408, 429, 502, 503, 504].includes(status);

/**
 * For `catch`: what does not exist becomes undefined, and any other failure is thrown on.
 * @param {unknown} error
 */
export function ignoreNotFound(error) {
  if (error instanceof Problem && error.status === 404) return undefined;
  throw error;
}

/** @type {Set<Promise<Response>>} those that `request` has under way */
export const pendingReads = new Set();

/** @type {(problem: Problem) => Promise<boolean>} */
let recover = async () => false;

/**
 * Makes every read of this page outlast an outage, so that no caller needs to try again.
 * @param {typeof recover} wait resolves when a failed read is worth repeating, or with false if it never is
 */
export function repeatFailedReads(wait) {
  recover = wait;
}

/** @type {typeof requestOnce} */
async function repeating(url, options) {
  for (;;) {
    try {
      return await requestOnce(url, options);
    } catch (error) {
      if (!(error instanceof Problem && (await recover(error)))) throw error;
    }
  }
}

/**
 * The address of an API route. Empty values are left out of the query.
 * @param {string} path
 * @param {Query} [query]
 */
export function apiUrl(path, query = {}) {
  const url = new URL(`/api/v1${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, String(value));
  }
  return url;
}

/**
 * Calls the API, and throws a Problem for anything but success.
 * @param {URL} url
 * @param {RequestInit} [options]
 */
export async function requestOnce(url, options) {
  /** @type {Response} */
  let response;
  try {
    response = await fetch(url, options);
    // A connection can also break in the middle of the body.
    await response.clone().arrayBuffer();
  } catch (error) {
    const isCancelled = options?.signal?.aborted && options.signal.reason?.name !== "TimeoutError";
    throw isCancelled ? error : new Problem(0, say("connection.unreachable"));
  }
  if (response.ok) return response;
  const isProblem = response.headers.get("Content-Type") === "application/problem+json";
  throw new Problem(
    response.status,
    isProblem ? tell(await response.json()) : say("connection.status", { status: response.status }),
    Number(response.headers.get("Retry-After")) || undefined,
  );
}

/**
 * Like `requestOnce`, but a read is repeated on a page that has asked for that.
 * @param {URL} url
 * @param {RequestInit} [options]
 */
export function request(url, options) {
  if (options?.method) return requestOnce(url, options);
  const read = repeating(url, options);
  pendingReads.add(read);
  return read.finally(() => pendingReads.delete(read));
}

/**
 * @template {`/${string}`} Path
 * @param {Path} path
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<Path>>}
 */
export async function get(path, query, signal) {
  return (await request(apiUrl(path, query), { signal })).json();
}

/**
 * Reads every page of a list.
 * @template {`/${string}`} Path
 * @param {Path} path
 * @param {Query} [query]
 * @returns {Promise<Item<Path>[]>}
 */
export async function getAll(path, query) {
  const items = [];
  let cursor = null;
  do {
    const response = await request(apiUrl(path, { ...query, limit: 1000, cursor }));
    /** @type {{ items: Item<Path>[], next_cursor: string | null }} */
    const page = await response.json();
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

/**
 * @template {Exclude<Method, "GET">} M
 * @template {`/${string}`} Path
 * @param {M} method
 * @param {Path} path
 * @param {unknown} [body]
 * @param {RequestInit & { ifMatch?: string | null }} [options]
 * @returns {Promise<Answer<Path, M>>}
 */
export async function send(method, path, body, { ifMatch, ...options } = {}) {
  const headers = { "Content-Type": "application/json", ...(ifMatch && { "If-Match": ifMatch }) };
  const response = await request(apiUrl(path), { ...options, method, headers, body: JSON.stringify(body) });
  return /** @type {Answer<Path, M>} */ (response.status === 204 ? null : await response.json());
}
