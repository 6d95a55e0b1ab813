import { create as aoe2 } from "./aoe2/index.js";
import { create as wot } from "./wot/index.js";
import { create as wotb } from "./wotb/index.js";

/** @type {Record<string, import("../viewer/contracts.js").CreateGame>} what draws and describes each game */
export const GAMES = { aoe2, wot, wotb };
