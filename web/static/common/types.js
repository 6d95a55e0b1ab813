// The API's answers, as server/openapi.yaml describes them.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { team: number }} Place */
/** @typedef {[minX: number, minY: number, maxX: number, maxY: number]} Bounds */
/** @typedef {{ token_required: boolean, can_read: boolean, can_write: boolean }} Rights */
/** @typedef {{ id: string, name: string, extensions: string[], unfinished?: string, shared_maps: boolean }} Game */
/** @typedef {{ key: string, name: string, class?: string, tier?: number }} Vehicle */

/**
 * @typedef {object} GameMap
 * @property {string} key
 * @property {string} name
 * @property {Bounds} bounds
 * @property {boolean} [bounds_estimated]
 * @property {Place[]} [bases]
 * @property {Place[]} [spawns]
 */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {number} team
 * @property {string} [clan]
 * @property {string} [colour]
 * @property {string} [faction]
 * @property {Vehicle} [vehicle]
 * @property {Record<string, number | undefined>} [result]
 */

/**
 * @typedef {object} Replay
 * @property {string} id
 * @property {string} game
 * @property {"decoding" | "ready" | "partial" | "failed"} status
 * @property {number} [progress]
 * @property {string[]} warnings
 * @property {string} file_name
 * @property {number} file_size
 * @property {string} added_at
 * @property {string} title
 * @property {string[]} tags
 * @property {string} [version]
 * @property {boolean} simulated
 * @property {GameMap | null} map
 * @property {string} [mode]
 * @property {string} [battle_type]
 * @property {string} [played_at]
 * @property {number | null} start
 * @property {number | null} end
 * @property {number | null} battle_start
 * @property {number} [battle_end]
 * @property {number} [time_limit]
 * @property {number | null} packet_count
 * @property {Player[]} players
 * @property {number | null} recorder
 * @property {number | null} winner_team
 * @property {string} [finish_reason]
 * @property {Player} [subject]
 * @property {"win" | "loss" | "draw"} [outcome]
 */

/**
 * @typedef {object} Entity
 * @property {number} id
 * @property {number} [team]
 * @property {number} [owner]
 * @property {number} [type]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [z]
 * @property {number} [heading]
 * @property {number} [turret]
 * @property {number} [moved_at]
 * @property {number} [hp]
 * @property {number} [max_hp]
 * @property {boolean} [hp_from_results]
 * @property {boolean} [max_hp_from_results]
 * @property {boolean} [alive]
 * @property {boolean} [visible]
 * @property {number} [sight_since]
 * @property {boolean} [far]
 * @property {boolean} [built]
 */

/**
 * @typedef {object} GameEvent
 * @property {number} t
 * @property {string} kind
 * @property {number} packet
 * @property {number} [actor]
 * @property {number} [target]
 * @property {number} [team]
 * @property {number} [amount]
 * @property {string} [text]
 * @property {string} [reason]
 * @property {Point} [from]
 * @property {Point} [at]
 * @property {Record<string, any>} [detail]
 */

/** @typedef {{ name: string, offset: number, length: number, value?: unknown, fields?: Field[] }} Field */

/**
 * @typedef {object} Packet
 * @property {number} seq
 * @property {number} t
 * @property {number} [clock]
 * @property {number} type
 * @property {number} [subtype]
 * @property {string} [name]
 * @property {number} [entity]
 * @property {number} size
 * @property {string} [payload]
 * @property {unknown} [decoded]
 * @property {Field[]} [fields]
 */

/** @typedef {{ name: string, player?: number, team?: number, points: [t: number, value: number][] }} Series */
/** @typedef {{ tool: "arrow" | "pen", colour: string, points: [x: number, y: number][] }} Drawing */
/** @typedef {{ id: number, t: number, note: string, drawings: Drawing[] }} Bookmark */

/**
 * @typedef {object} Role
 * @property {string} name
 * @property {boolean} assigned
 * @property {number} [type]
 * @property {number} [subtype]
 * @property {number} packets
 * @property {string} evidence
 */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {number | null} stream
 * @property {number | null} official
 * @property {"agrees" | "differs" | "expected" | "unchecked"} verdict
 * @property {string} note
 */

/** @typedef {{ understood: number, roles: Role[], checks: Check[] }} Report */

export {};
