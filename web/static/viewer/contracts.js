// What a game gives the viewer. games/<id>/index.js exports `create`, a CreateGame; only games/index.js lists them.

/** @import { Child } from "../common/dom.js" */
/** @import { IconName } from "../common/icons.js" */
/** @import { DetailByKind, Entity, EventOf, GameEvent, Point } from "../common/types.js" */
/** @import { Camera, Lens } from "../surface/camera.js" */
/** @import { Session } from "./state/session.js" */

/**
 * It is called once, before the stream opens and before `session.game` is set.
 * @typedef {(session: Session) => GameView | Promise<GameView>} CreateGame
 */

/**
 * @typedef {object} GameView
 * @property {Lens["projection"]} projection
 * @property {Lens["closest"]} closest
 * @property {number} maxUpdateInterval the most seconds between two positions of a moving entity
 * @property {Layer[]} layers from the bottom up
 * @property {Record<string, EventKind>} kinds the events to load, in the order of the feed's filters
 * @property {PanelSpec} roster stands left of the map, or becomes a tab in a narrow window
 * @property {PanelSpec[]} panels the tabs; the viewer adds notes, the trust report and packets
 * @property {string[]} exports the tables of the export menu, such as "events"
 * @property {(id: number) => string} label an entity's name, which honours hidden names
 * @property {boolean} [playersOwnEntities] a player is then no entity, although an entity may have the same id
 * @property {boolean} [inMetres] gives the map a ruler
 * @property {(from: Point, to: Point) => Promise<string>} [describeLine] what the ruler says beside its length
 * @property {() => { start: number, end: number, colour: string }[]} [spans] stretches to mark on the timeline
 * @property {{ from: number, until: number | null }[]} [gaps] stretches in which the state is not known
 * @property {() => string} [score] at the playhead, for pictures and clips
 * @property {() => Panel} [scoreboard] stands in the middle of the header
 * @property {() => Panel} [bar] stands above the map
 * @property {(frame: Frame, pixel: Point) => number | null} [pick] the entity under a pixel; by default the nearest
 * @property {(id: number) => import("../surface/surface.js").Tool} [grab] what dragging an entity does
 * @property {(id: number) => Child[]} [tooltip] for the entity under the pointer; by default its label
 */

/** @typedef {{ x: number, y: number, heading?: number, turret?: number }} Pose */

/**
 * An entity's fields are the latest values from the stream. `pose` is where to draw it: between two reports while playing, and
 * null while it has no position.
 * @typedef {Entity & { pose: Pose | null }} PosedEntity
 */

/**
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} ctx in CSS pixels; its state is restored after each layer
 * @property {Camera} camera
 * @property {number} t
 * @property {Map<number, PosedEntity>} entities
 * @property {number | null} hovered
 * @property {boolean} thumbnail this is the timeline's small preview of another moment, so start no request for it
 */

/**
 * The map is drawn only when something changed: call `session.redraw()` when a layer's own data arrives.
 * @typedef {object} Layer
 * @property {string} id
 * @property {(frame: Frame) => void} [draw] none for a mere switch, which another layer reads with `session.shows`
 * @property {string} [title] gives it a switch in the layers menu
 * @property {{ icon: IconName, title: string }} [tool] gives it a button beside the map
 * @property {(place: Point) => void} [click] is told of a click on the map while it is on
 * @property {boolean} [off] until the user switches it on
 * @property {boolean} [thumbnail] it is drawn in previews too
 * @property {HTMLElement} [controls] go into the layers menu, under the switches
 * @property {HTMLElement} [footnote] goes along the foot of the map
 */

/**
 * @template [Event=GameEvent<any>]
 * @typedef {object} EventKind
 * @property {string} title plural, for its filter, which kinds with the same title share
 * @property {IconName} icon
 * @property {(event: Event) => Child[]} describe one line, which honours hidden names
 * @property {(event: Event) => string} [colour] of its icon and its mark
 * @property {"cross" | "flag" | "dot"} [mark] puts it on the timeline
 * @property {boolean} [bulk] there may be very many, so they load after the others
 * @property {boolean} [off] the feed leaves it out until asked
 * @property {Event[]} [events] in time order, if the game supplies them and they are not to be loaded
 * @property {boolean} [storyOnly] it is listed for a selected entity, and not in the feed
 * @property {(event: Event) => boolean} [inStory] whether a selected entity's list has it; by default it does
 * @property {(event: Event) => HTMLElement} [action] a button at the end of its row
 * @property {(events: Event[]) => Event[]} [select] picks those to list and to mark on the timeline
 * @property {(event: Event) => (number | undefined)[]} [entities] whom it is about; by default actor and target
 */

/**
 * A game's kinds by name. The functions of each get events with that kind's detail.
 * @typedef {{ [Kind in keyof DetailByKind]?: EventKind<EventOf<Kind>> } & Record<string, EventKind>} EventKinds
 */

/**
 * @typedef {object} PanelSpec
 * @property {string} id
 * @property {string} [formerId] which old links still use
 * @property {boolean} [opensFirst] a link that names no moment opens on it
 * @property {string} title one short word
 * @property {{ tab: string, title: string }} [view] makes it one of the views that a switch in that tab chooses from
 * @property {IconName} icon
 * @property {boolean} [tall] on a phone it takes the map's place
 * @property {boolean} [wide] it takes over half of the window, and the roster is hidden
 * @property {boolean} [showsBookmarks] it is also refreshed when they change, which is at every key of a note
 * @property {(session: Session) => Panel | Promise<Panel>} create called when it is first shown. It can simply await
 *   `get`: the viewer's reads wait out a lost or busy server. If it throws, it is called again after a reconnection.
 */

/**
 * A panel's functions are called only while it is shown. When it comes into view it gets `refresh`, then `update`.
 * @typedef {object} Panel
 * @property {HTMLElement} element put in a flex column of fixed height; the class "panel" makes it fill and scroll
 * @property {() => void} [refresh] the selection, settings or events changed
 * @property {() => void} [update] the playhead or the entities moved; at most ten times a second
 * @property {() => { t: number }[]} [events] what Shift and the arrows step through while it is shown
 * @property {(seq: number, path?: string) => void} [openPacket] the inspector's answer to `session.openPacket`
 */

export {};
