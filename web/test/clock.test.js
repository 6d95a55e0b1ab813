import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, minutes } from "../static/viewer/state/clock.js";

const battle = { battle_start: 30.2, time_limit: 900 };

test("minutes drops fractions, and adds hours from 3600 seconds", () => {
  assert.deepEqual([0, 59.9, 245, 3599, 3600, 3845].map(minutes), [
    "0:00",
    "0:59",
    "4:05",
    "59:59",
    "1:00:00",
    "1:04:05",
  ]);
});

test("a countdown rounds up, as in the game, and stops at zero", () => {
  const clock = new Clock(battle, { countUp: false });
  const shown = [30.2, 30.3, 31.2, 330.2, 930.2, 999].map((t) => clock.format(t));
  assert.deepEqual(shown, ["15:00", "15:00", "14:59", "10:00", "0:00", "0:00"]);
});

test("the time before the battle has a minus", () => {
  const clock = new Clock(battle, { countUp: false });
  assert.equal(clock.format(0), "−0:31");
  assert.equal(clock.format(30.1), "−0:01");
});

test("the setting to count up applies at once", () => {
  const settings = { countUp: false };
  const clock = new Clock(battle, settings);
  settings.countUp = true;
  assert.equal(clock.format(95.9), "1:05");
});

test("without a known start or a time limit, the clock counts up", () => {
  assert.equal(new Clock({ battle_start: null, time_limit: 900 }, {}).format(65), "1:05");
  assert.equal(new Clock({ battle_start: 5 }, {}).format(65), "1:00");
});

test("parse finds the time at which the clock showed a text", () => {
  for (const countUp of [false, true]) {
    const clock = new Clock(battle, { countUp });
    for (let second = -30; second <= 900; second++) {
      const t = battle.battle_start + second;
      assert.equal(clock.parse(clock.format(t)), t);
    }
  }
});

test("parse accepts other separators, hours and plain minutes", () => {
  const clock = new Clock({ battle_start: 0 }, {});
  const times = [" 5:30 ", "5.30", "5 30", "5", "1:05:00", "-0:10"].map((text) => clock.parse(text));
  assert.deepEqual(times, [330, 330, 330, 300, 3900, -10]);
});

test("parse refuses what is not a time", () => {
  const clock = new Clock(battle, {});
  for (const text of ["", "soon", "5:60", "5:3", "5:", "1:00:00:00"]) assert.equal(clock.parse(text), null, text);
});

test("ticks are round battle times inside the range", () => {
  const clock = new Clock({ battle_start: 30 }, {});
  assert.deepEqual(clock.ticks(0, 200, 4), [30, 90, 150]);
  assert.deepEqual(clock.ticks(41, 56, 10), [45, 50, 55]);
  assert.deepEqual(clock.ticks(0, 20, 4), []);
  assert.deepEqual(clock.ticks(30, 20_000, 3), [30, 7230, 14_430]);
});
