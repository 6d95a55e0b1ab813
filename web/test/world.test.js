import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../static/viewer/playback/world.js";

/** A world at t = 10 with one tank, id 1, that then receives the changes, each [t, fields]. */
function worldWith(fields, ...changes) {
  const world = new World();
  world.reset(10, [{ id: 1, x: 0, y: 0, moved_at: 10, visible: true, ...fields }]);
  for (const [t, change] of changes) world.receive({ t, set: [{ id: 1, ...change }], gone: [] });
  return world;
}

function assertPoses(world, field, expected) {
  for (const [t, want] of expected) {
    world.advance(t);
    const got = world.entities.get(1).pose[field];
    assert.ok(Math.abs(got - want) < 1e-6, `${field} at ${t} is ${got}, want ${want}`);
  }
}

test("an entity without a position has no pose", () => {
  assert.equal(worldWith({ x: undefined }).entities.get(1).pose, null);
});

test("a change applies when the playhead reaches it, and null makes a field unknown", () => {
  const world = worldWith({ hp: 100, max_hp: 100 }, [11, { hp: 40, max_hp: null }]);
  const tank = world.entities.get(1);
  assert.equal(world.bufferedUntil, 11);
  world.advance(10.999);
  assert.deepEqual([tank.hp, tank.max_hp], [100, 100]);
  world.advance(11);
  assert.deepEqual([tank.hp, tank.max_hp], [40, undefined]);
});

test("entities appear and disappear at their delta's time", () => {
  const world = worldWith({});
  world.receive({ t: 11, set: [{ id: 2, x: 5, y: 5 }], gone: [1] });
  world.advance(10.5);
  assert.deepEqual([...world.entities.keys()], [1]);
  world.advance(11);
  assert.deepEqual([...world.entities.keys()], [2]);
});

test("a seek drops the buffered changes", () => {
  const world = worldWith({}, [11, { hp: 40 }]);
  world.reset(5, [{ id: 1, hp: 100 }]);
  assert.equal(world.bufferedUntil, 5);
  world.advance(12);
  assert.equal(world.entities.get(1).hp, 100);
});

test("the pose moves between two positions, while the fields keep the reported one", () => {
  const world = worldWith({}, [10.1, { x: 4, moved_at: 10.1 }]);
  assertPoses(world, "x", [[10.05, 2]]);
  assert.equal(world.entities.get(1).x, 0);
  assertPoses(world, "x", [
    [10.1, 4],
    [10.2, 4],
  ]);
});

for (const field of ["heading", "turret"]) {
  test(`the ${field} turns the shorter way`, () => {
    const world = worldWith({ [field]: 3.1 }, [10.1, { [field]: -3.1 }]);
    assertPoses(world, field, [
      [10.05, Math.PI],
      [10.15, -3.1],
    ]);
  });
}

test("a tank that stood still starts to move only shortly before its next position", () => {
  const changes = [
    [19.9, {}],
    [20, { x: 6, moved_at: 20 }],
  ];
  assertPoses(worldWith({}, ...changes), "x", [
    [19.4, 0],
    [19.7, 3],
  ]);
  assertPoses(worldWith({ far: true }, ...changes), "x", [
    [17.5, 0],
    [18.75, 3],
  ]);
});

test("nothing is interpolated across a time out of sight", () => {
  const seenAgain = [10.2, { x: 300, moved_at: 10.2, visible: true, sight_since: 10.2 }];
  const expected = [
    [10.05, 0],
    [10.15, 0],
    [10.2, 300],
  ];
  assertPoses(worldWith({ visible: false }, seenAgain), "x", expected);
  assertPoses(worldWith({}, [10.1, { visible: false, sight_since: 10.1 }], seenAgain), "x", expected);
  assertPoses(worldWith({}, seenAgain), "x", expected);
});
