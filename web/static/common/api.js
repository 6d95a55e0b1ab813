/** @import { Answer, Item, Method } from "../../types/routes.js" */

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** An error answer, with the server's `detail` as its message. */
export class Problem extends Error {
  /**
   * @param {number} status 0 when the server did not answer
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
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
export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw options?.signal?.aborted
      ? error
      : new Problem(0, "The server cannot be reached. Is Hindsight still running?");
  });
  if (response.ok) return response;
  const isProblem = response.headers.get("Content-Type") === "application/problem+json";
  throw new Problem(
    response.status,
    isProblem ? (await response.json()).detail : `The server answered ${response.status}.`,
  );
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
 * @returns {Promise<Answer<Path, M>>}
 */
export async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(apiUrl(path), { method, headers, body: JSON.stringify(body) });
  return /** @type {Answer<Path, M>} */ (response.status === 204 ? null : await response.json());
}
