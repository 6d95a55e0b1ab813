import assert from "node:assert/strict";
import { test } from "node:test";
import { isInStep, stateAfter } from "../static/viewer/room/timing.js";

const playing = { t: 10, playing: true, speed: 2, loop: null };

test("a view goes on at its speed and around its loop", () => {
  assert.equal(stateAfter(playing, 3).t, 16);
  assert.equal(stateAfter({ ...playing, playing: false }, 3).t, 10);
  assert.equal(stateAfter({ ...playing, loop: [8, 12] }, 3.5).t, 9);
  assert.equal(stateAfter({ ...playing, loop: [2, 4] }, 3).t, 16);
});

test("a small drift is left alone, also across a loop's end", () => {
  assert.equal(isInStep({ ...playing, t: 10.5 }, playing), true);
  assert.equal(isInStep({ ...playing, t: 12 }, playing), false);
  assert.equal(isInStep({ ...playing, t: 29.9 }, { ...playing, loop: [10, 30] }), true);
  assert.equal(isInStep({ ...playing, playing: false, t: 10.1 }, { ...playing, playing: false }), false);
});
