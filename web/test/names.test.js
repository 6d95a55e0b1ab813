import assert from "node:assert/strict";
import { test } from "node:test";
import { Names } from "../static/viewer/state/names.js";

const players = [
  { id: 7, team: 2, name: "Fox", clan: "GO" },
  { id: 8, team: 1, name: "Fox_2" },
  { id: 9, team: 1, name: "Ёжик" },
  { id: 10, team: 2, name: "a.(b" },
  { id: 11, team: 2, name: "" },
];
const hidden = new Names(players, { hideNames: true });

test("names show until the setting hides them", () => {
  const settings = { hideNames: false };
  const names = new Names(players, settings);
  assert.deepEqual([names.of(players[0]), names.redact("Fox [GO]")], ["Fox", "Fox [GO]"]);
  settings.hideNames = true;
  assert.deepEqual([names.of(players[0]), names.redact("Fox [GO]")], ["Player 3", "Player 3 [clan]"]);
});

test("aliases are numbered team by team", () => {
  assert.deepEqual(
    players.map((player) => hidden.of(player)),
    ["Player 3", "Player 1", "Player 2", "Player 4", "Player 5"],
  );
});

test("a player without a name always has the alias", () => {
  assert.equal(new Names(players, { hideNames: false }).of(players[4]), "Player 5");
});

test("a name is replaced in any case and script", () => {
  assert.equal(hidden.redact("FOX, help ёЖИК!"), "Player 3, help Player 2!");
});

test("a name is replaced whatever touches it, and the longest name wins", () => {
  assert.equal(hidden.redact("Foxes, Ёжики, xFox9, Fox_2"), "Player 3 es, Player 2 и, x Player 3 9, Player 1");
  assert.equal(hidden.redact("快打Fox吧GO的"), "快打Player 3吧clan的");
});

test("a name is replaced however it is written", () => {
  const written = {
    __Wolf_: ["wolf", "_Wolf", "Wolf_", "__Wolf_", "Ｗｏｌｆ", "Wo\u200blf"],
    _龙_: ["龙"],
    _Q_: ["q"],
    İpek: ["ipek", "IPEK"],
    Οδυσσευς: ["ΟΔΥΣΣΕΥΣ"],
    Zoë: ["Zoe\u0308"],
  };
  for (const [name, forms] of Object.entries(written)) {
    const names = new Names([{ id: 1, team: 1, name }], { hideNames: true });
    for (const form of forms) assert.equal(names.redact(`去${form}那`), "去Player 1那", form);
    assert.equal(names.redact("quick…"), "quick…");
  }
});

test("an anonymised player is hidden and found under both names", () => {
  const settings = { hideNames: false };
  const names = new Names([{ id: 1, team: 1, name: "Real", alias: "Shown" }], settings);
  assert.match(names.searchable("Real fired"), /shown/);
  assert.match(names.searchable("go, Shown"), /real/);
  assert.equal(names.searchable("Nobody"), "nobody");
  settings.hideNames = true;
  assert.equal(names.redact("Real is Shown"), "Player 1 is Player 1");
});

test("a sender who is not among the players is hidden too", () => {
  const names = new Names([], { hideNames: true });
  names.redact("Guest");
  names.add("Guest");
  assert.equal(names.redact("hi Guest"), "hi Someone");
});

test("a clan tag is replaced only in its own case", () => {
  assert.equal(hidden.redact("go GO"), "go clan");
});

test("punctuation in a name is not read as a pattern", () => {
  assert.equal(hidden.redact("a.(b ax(b"), "Player 4 ax(b");
});

test("with no players, text stays as it is", () => {
  assert.equal(new Names([], { hideNames: true }).redact("all - fine"), "all - fine");
});
