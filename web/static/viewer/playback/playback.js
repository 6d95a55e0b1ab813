import { apiUrl } from "../../common/api.js";
import { toast } from "../widgets/toast.js";
import { openStream } from "./stream.js";

/** @import { Session } from "../state/session.js" */
/** @import { Message } from "./stream.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** How many real seconds of network delay playback can absorb. */
const BUFFER_SECONDS = 0.3;

/** The playhead. The browser owns the clock, and the stream sends changes a little ahead of it. */
export class Playback {
  t = 0;
  playing = false;
  speed = 1;
  /** @type {{ from: number, to: number } | null} */
  loop = null;
  /** @type {"connecting" | "open" | "lost"} */
  connection = "connecting";

  #session;
  /** @type {(message: object) => void} */
  #send = () => {};
  #epoch = 0;
  // Only one seek is under way at a time, so a fast drag shows every answer and builds no backlog.
  #seeking = true;
  #seekAgain = false;
  #lastFrame = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Whether the world has caught up with the last seek. */
  get settled() {
    return !this.#seeking;
  }

  connect() {
    this.#send = openStream(apiUrl(`${this.#session.path}/stream`), {
      open: () => {
        this.connection = "open";
        this.#seeking = false;
        this.#change();
      },
      close: () => {
        this.connection = "lost";
        this.#seeking = true;
        this.#session.emit("playback");
      },
      message: (message) => this.#receive(message),
    });
    // A hidden tab gets no frames, so the buffered changes would grow without limit.
    document.addEventListener("visibilitychange", () => document.hidden && this.pause());
  }

  /** @param {number} t */
  seek(t) {
    this.t = t;
    this.#requestSeek();
    this.#session.redraw();
  }

  play() {
    if (this.playing) return;
    const { clock, end } = this.#session;
    this.playing = true;
    if (this.loop && (this.t < this.loop.from || this.t >= this.loop.to)) this.t = this.loop.from;
    else if (this.t >= end) this.t = clock.origin;
    this.#change();
  }

  /** Pausing seeks too, which puts every entity exactly where the recording has it. */
  pause() {
    if (!this.playing) return;
    this.playing = false;
    this.#change();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#change();
  }

  /** @param {[number, number] | null} ends in either order */
  setLoop(ends) {
    const [from, to] = (ends ?? [0, 0]).map((t) => this.#clamp(t)).sort((a, b) => a - b);
    this.loop = to - from >= 0.5 ? { from, to } : null;
    this.#session.emit("playback");
  }

  /** A new loop lies around the playhead. */
  toggleLoop() {
    const reach = Math.max(10, (this.#session.end - this.#session.start) / 60);
    this.setLoop(this.loop ? null : [this.t - reach, this.t + reach]);
  }

  /**
   * Moves the playhead on for one frame. It never passes the last change that has arrived.
   * @param {number} now milliseconds
   */
  advance(now) {
    if (!this.playing || this.#seeking) return;
    const { world, end } = this.#session;
    const before = this.t;
    this.t = Math.min(before + (Math.max(0, now - this.#lastFrame) / 1000) * this.speed, world.bufferedUntil);
    this.#lastFrame = now;
    if (this.loop && before <= this.loop.to && this.t >= this.loop.to) {
      this.seek(this.loop.from);
      return;
    }
    world.advance(this.t);
    if (this.t >= end) {
      this.playing = false;
      this.#session.emit("playback");
    }
    this.#session.redraw();
  }

  #change() {
    this.#requestSeek();
    this.#session.emit("playback");
  }

  /** @param {number} t */
  #clamp(t) {
    return Math.min(Math.max(Math.round(t * 1000) / 1000, this.#session.start), this.#session.end);
  }

  #requestSeek() {
    this.t = this.#clamp(this.t);
    this.#seekAgain = this.#seeking;
    if (this.#seeking) return;
    this.#seeking = true;
    this.#send({ op: "pause" });
    this.#send({ op: "seek", t: this.t, epoch: ++this.#epoch });
  }

  /** @param {Message} message */
  #receive(message) {
    const { world, game, end } = this.#session;
    if (message.op === "error") {
      this.#seeking = this.playing = false;
      toast(message.detail);
      this.#session.emit("playback");
      return;
    }
    if (message.epoch !== this.#epoch) return;
    if (message.op === "delta") world.receive(message);
    if (message.op === "end") world.bufferedUntil = end;
    if (message.op !== "key") return;

    world.reset(message.t, message.entities);
    this.#seeking = false;
    this.#lastFrame = performance.now();
    if (this.#seekAgain) this.#requestSeek();
    else if (this.playing)
      this.#send({ op: "play", speed: this.speed, lead: game.maxUpdateInterval + BUFFER_SECONDS * this.speed });
    this.#session.emit("jump");
  }
}
