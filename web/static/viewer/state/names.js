/** @import { Player } from "../../common/types.js" */
/** @import { Settings } from "./settings.js" */

/** Every name on the page passes through here, so that one switch hides them all. */
export class Names {
  #settings;
  /** @type {Map<number, string>} */
  #aliases = new Map();
  /** @type {Map<string, string>} by a name in lower case, or by a clan as it is written: "GO" is one, and "go" is not */
  #replacements = new Map();
  #pattern;

  /**
   * @param {Player[]} players
   * @param {Settings} settings
   */
  constructor(players, settings) {
    this.#settings = settings;
    for (const player of players.toSorted((a, b) => a.team - b.team)) {
      const alias = `Player ${this.#aliases.size + 1}`;
      this.#aliases.set(player.id, alias);
      if (player.clan) this.#replacements.set(player.clan, "clan");
      if (player.name) this.#replacements.set(player.name, alias).set(player.name.toLowerCase(), alias);
    }
    const words = [...this.#replacements.keys()]
      .sort((a, b) => b.length - a.length)
      .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    this.#pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${words.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "giu");
  }

  get hidden() {
    return this.#settings.hideNames;
  }

  /** @param {Player} player */
  of(player) {
    return this.hidden || !player.name ? (this.#aliases.get(player.id) ?? "Player") : player.name;
  }

  /**
   * Replaces players' names and clans in free text, such as chat, while names are hidden.
   * @param {string} text
   */
  redact(text) {
    if (!this.hidden) return text;
    return text.replace(
      this.#pattern,
      (word) => this.#replacements.get(word) ?? this.#replacements.get(word.toLowerCase()) ?? word,
    );
  }
}
