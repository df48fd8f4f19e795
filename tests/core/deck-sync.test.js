// Edited decks, between devices and through links.

import assert from "node:assert/strict";
import test from "node:test";
import { seeded } from "../../src/gridlink/client/core/random.js";
import { connected, given, newPlayer, oneOf, PETS, range, WORDS } from "./players.js";

async function syncAll(...players) {
  for (const { game, state } of players) {
    await game.sync();
    assert.deepEqual([state.sync.status, state.sync.unsent], ["synced", 0]);
  }
}

/** One learner's devices, which all have the deck. */
async function devicesWith(deck, count = 2) {
  const players = [await connected().player()];
  const id = await players[0].game.saveDeck(deck);
  await syncAll(players[0]);
  while (players.length < count) {
    players.push(await connected().player());
    await players.at(-1).game.recover(await players[0].game.recoveryCode());
  }
  return [id, ...players];
}

async function classWith(deck) {
  const [id, teacher] = await devicesWith(deck, 1);
  const { token } = await teacher.game.shareDeck(id);
  const pupils = [await connected().player(), await connected().player()];
  for (const pupil of pupils) await pupil.game.open({ deck: token });
  return [id, token, teacher, ...pupils];
}

test("edits made apart are joined, however many each device made", async () => {
  const [deck, one, other] = await devicesWith(WORDS);
  await one.correct(deck, "窓", { meaning: "窗" });
  await one.correct(deck, "ゆっくり");
  await one.correct(deck, "学生");
  await one.game.editDeck(deck, { name: "A" });
  for (const meaning of ["a", "b", "c", "d", "window"]) await other.correct(deck, "窓", { meaning });
  await other.correct(deck, "学生", { meaning: "student" });
  await other.game.editDeck(deck, { name: "B", languages: ["ja", "en"] });
  await syncAll(one, other, one);
  const view = await one.game.viewDeck(deck);
  assert.deepEqual(await one.meanings(deck), ["窗", "window", "大学", "student"]);
  assert.deepEqual([view.name, view.languages, view.cards[0].id], ["A / B", ["ja", "en"], "窓\t窗户"]);
  assert.deepEqual(await other.game.viewDeck(deck), view);
});

test("an edit outlives a deletion that never saw it, whichever is sent first", async () => {
  for (const order of [(players) => players, (players) => players.reverse()]) {
    const [deck, one, other] = await devicesWith(PETS);
    await one.correct(deck, "ねこ", { meaning: "kitten" });
    await other.correct(deck, "いぬ", { meaning: "hound" });
    await other.game.removeDeck(deck);
    await syncAll(...order([one, other]), one, other);
    for (const player of [one, other]) assert.deepEqual(await player.meanings(deck), ["kitten", "dog"]);
    await other.game.removeDeck(deck);
    await syncAll(other, one);
    assert.deepEqual(await one.game.decks(), []);
  }
});

test("so does a save", async () => {
  const [, one, other] = await devicesWith(PETS);
  const deck = await one.game.saveDeck(WORDS);
  await syncAll(one);
  await one.game.removeDeck(deck);
  await syncAll(one);
  await other.game.saveDeck(WORDS);
  await syncAll(other, one);
  for (const player of [one, other]) assert.equal((await player.cards(deck)).length, 4);
});

for (const seed of range(5)) {
  test(`cut and repeated syncs lose and double no edit: seed ${seed}`, async () => {
    const random = seeded(seed);
    const [deck, ...players] = await devicesWith(WORDS, 3);
    const [written, replaced] = [new Set(await players[0].meanings(deck)), new Set()];
    const cut = () => Promise.reject(new Error("cut"));
    const networks = [cut, (send) => send().then(cut), (send) => send().then(send), (send) => send()];
    for (const { device } of players) device.network = (send) => oneOf(networks, random)(send);
    for (const step of range(90)) {
      const player = oneOf(players, random);
      if (random() < 0.45) {
        await player.game.sync();
        continue;
      }
      const card = oneOf((await player.cards(deck)).slice(1), random);
      const now = { word: `語${step}`, meaning: `meaning ${step}` };
      const change = card
        ? oneOf([{ now }, { was: card, now }, { was: card, now }, { was: card }], random)
        : { now };
      await player.game.editDeck(deck, { cards: [change] });
      if (change.now) written.add(now.meaning);
      if (change.was) replaced.add(card.meaning);
    }
    for (const { device } of players) device.network = (send) => send();
    await syncAll(...players, ...players);
    const expected = [...written].filter((meaning) => !replaced.has(meaning)).sort();
    for (const player of players) assert.deepEqual((await player.meanings(deck)).sort(), expected);
  });
}

test("a correction is fetched once by those who took the deck, unless they have changed it", async () => {
  const [deck, token, teacher, pupil, editor] = await classWith(PETS);
  await pupil.move(pupil.wrongPair());
  await pupil.finish();
  await editor.correct(deck, "いぬ", { meaning: "hound" });
  const asked = [];
  for (const { device } of [pupil, editor]) device.network = (send, { path }) => asked.push(path) && send();
  await syncAll(pupil, editor);
  await teacher.correct(deck, "ねこ", { meaning: "kitten" });
  assert.equal((await teacher.game.shareDeck(deck)).token, token);
  await syncAll(pupil, editor, pupil, editor);
  assert.deepEqual(
    asked.filter((path) => path !== "sync"),
    [`links/${token}`],
  );
  assert.deepEqual(await pupil.meanings(deck), ["kitten", "dog"]);
  assert.deepEqual(await editor.meanings(deck), ["cat", "hound"]);
  assert.equal((await pupil.game.progress(`deck:${deck}`)).cards["ねこ\tcat"].mistakes, 1);

  for (const _ of range(2)) await editor.game.open({ deck: token }, { leave: true });
  assert.deepEqual(await editor.meanings(editor.state.options.deck), ["kitten", "dog"]);
  assert.equal((await editor.game.decks()).length, 2);

  await teacher.game.removeDeck(deck);
  await syncAll(teacher, pupil);
  assert.deepEqual(await pupil.meanings(deck), ["kitten", "dog"]);
});

test("a link that has lost edits and gained others, as after a restored backup, is set beside the copy", async () => {
  const player = await newPlayer({ server: "mocked" });
  for (const [writer, meaning] of [
    ["a", "kitten"],
    ["b", "puss"],
    ["b", "puss"],
  ]) {
    const body = { ...PETS, id: "pets", pairs: [["ねこ", meaning]], edits: { [writer]: 1 } };
    player.device.network = async () => ({ status: 200, body });
    await player.game.open({ deck: "token" });
  }
  const decks = await player.game.decks();
  assert.deepEqual(await Promise.all(decks.map(({ id }) => player.meanings(id))), [["kitten"], ["puss"]]);
});

test("a pupil's link changes neither the teacher's deck nor a classmate's", async () => {
  const [deck, token, teacher, pupil, classmate] = await classWith(PETS);
  const link = { deck: (await pupil.game.shareDeck(deck)).token };
  await teacher.game.open(link);
  await pupil.correct(deck, "ねこ", { meaning: "wrong" });
  await syncAll(pupil, teacher);
  for (const player of [teacher, classmate]) {
    await player.game.open(link);
    assert.deepEqual(await player.meanings(deck), ["cat", "dog"]);
    assert.deepEqual(await player.meanings(player.state.options.deck), ["wrong", "dog"]);
  }
  await teacher.correct(deck, "いぬ");
  await teacher.game.open({ deck: token });
  assert.deepEqual([teacher.state.options.deck, (await teacher.game.decks()).length], [deck, 2]);
});

test("a round of whole cards goes on on another device", async () => {
  const [deck, one, other] = await devicesWith(WORDS);
  await (await one.deal({ deck, pairing: "word-reading", part: "1" })).move(one.wrongPair());
  await syncAll(one, other);
  assert.deepEqual(other.view, one.view);
});

test("the core and the server read and write a file of version 2 alike", async () => {
  const player = await connected().player();
  await player.game.importProgress(given.sample);
  await syncAll(player);
  const sample = JSON.parse(given.sample);
  const code = await player.game.recoveryCode();
  assert.deepEqual((await player.device.send({ path: "export", code })).body, sample);
  assert.deepEqual(JSON.parse(await player.game.exportProgress()), sample);
  const { cards, words } = await player.game.progress(sample.rounds[0].subject);
  assert.deepEqual([cards["窓\t窗户"].mistakes, words["窓\t窗户"].meaning], [1, "窗"]);
});

test("a preview is saved as it comes, under the id that the server gave", async () => {
  const player = await connected().player();
  const headers = { authorization: `Bearer ${await player.game.recoveryCode()}` };
  const body = await player.game.exportDeck(await player.game.saveDeck(WORDS));
  const response = await fetch(`${given.servers[0]}/api/game/decks/preview`, {
    method: "POST",
    headers,
    body,
  });
  const preview = await response.json();
  assert.deepEqual(preview.cards, WORDS.cards);
  assert.equal(await (await newPlayer()).game.saveDeck(preview), preview.id);
});
