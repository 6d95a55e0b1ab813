// Finds the type of a route's answer from its path. `npm run check` generates openapi.d.ts from server/openapi.yaml.
import type { paths } from "./openapi.js";

type SegmentMatches<Segment, Pattern> = Pattern extends `{${string}}` ? true : Segment extends Pattern ? true : false;

/** Whether a path, such as `/replays/${string}/state`, matches a route, such as "/replays/{id}/state". */
type Matches<Path, Route> = Route extends `${infer Pattern}/${infer RouteRest}`
  ? Path extends `${infer Segment}/${infer PathRest}`
    ? SegmentMatches<Segment, Pattern> extends true
      ? Matches<PathRest, RouteRest>
      : false
    : false
  : Path extends `${string}/${string}`
    ? false
    : SegmentMatches<Path, Route>;

type RouteOf<Path> = { [Route in keyof paths]: Matches<Path, Route> extends true ? Route : never }[keyof paths];

type Json<Response> = Response extends { content: { "application/json": infer Body } } ? Body : null;

type Success<Operation> = Operation extends { responses: infer Responses }
  ? Json<Responses[keyof Responses & (200 | 201 | 202 | 204)]>
  : never;

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

/** The JSON of a successful answer: null if it has no body, and `unknown` if the API has no such route. */
export type Answer<Path, M extends Method = "GET"> = [RouteOf<Path>] extends [never]
  ? unknown
  : Success<paths[RouteOf<Path>][Lowercase<M>]>;

/** One item of a list's answer. */
export type Item<Path> = Answer<Path> extends { items: (infer Element)[] } ? Element : unknown;
