import assert from "node:assert/strict";
import { test } from "node:test";
import { NewestRequest, oneAtATime, sleep } from "../static/common/async.js";

test("a new request aborts only the one before", () => {
  const requests = new NewestRequest();
  const [first, second] = [requests.start(), requests.start()];
  assert.deepEqual([first.aborted, second.aborted], [true, false]);
  requests.abort();
  assert.ok(second.aborted);
});

test("calls during a run become one more run, with the newest arguments", async () => {
  const log = [];
  const run = oneAtATime(async (n) => {
    log.push(`start ${n}`);
    await sleep(0);
    log.push(`end ${n}`);
  });
  await Promise.all([run(1), run(2), run(3)]);
  assert.deepEqual(log, ["start 1", "end 1", "start 3", "end 3"]);
});

test("a failed run does not block the next", async () => {
  const run = oneAtATime((message) => Promise.reject(new Error(message)));
  await assert.rejects(run("first"), /first/);
  await assert.rejects(run("second"), /second/);
});
