// Odd files, links, answers and storage: each is taken or refused with a code, and the game goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openClasses } from "../../src/gridlink/client/core/classes/classes.js";
import { seeded } from "../../src/gridlink/client/core/random.js";
import { fromBase64Url, toBase64Url } from "../../src/gridlink/client/core/text.js";
import { classOf, ROW } from "./classmates.js";
import { nested, spoilt } from "./odd-values.js";
import { connected, Device, given, linkTo, MODE, newPlayer, oneOf, PETS, range, WORDS } from "./players.js";

// Deeper than the server stores, or JSON.stringify writes.
const TOO_DEEP = [nested(20_000)];
const library = async () => given.library;

/** Runs `attempt(spoil, random)` many times, and lists each kind of fault once. */
async function fuzz(count, attempt) {
  const faults = new Map();
  for (const seed of range(count * given.effort)) {
    const [random, notes] = [seeded(seed), []];
    const spoil = (value, more) => {
      const [text, note] = spoilt(value, random, more);
      notes.push(note);
      return text;
    };
    await attempt(spoil, random).catch((error) => {
      const kind = error.stack.slice(0, 400).replace(/file:\S+\/(?=\w+\/[\w.-]+:)|\s+/g, " ");
      faults.set(kind, [...(faults.get(kind) ?? []), `${seed} ${notes}`].slice(0, 4));
    });
  }
  assert.equal([...faults].map((fault) => fault.flat().join("\n  ")).join("\n"), "");
}

/** False if it is refused. */
const isTaken = (promise) =>
  promise.then(
    () => true,
    (error) => (error.name === "GameError" && error.code ? false : Promise.reject(error)),
  );

/** Every screen opens, a round can be played, and all that is stored comes through a progress file. */
async function assertGoesOn(player) {
  const { game } = player;
  await Promise.all([game.plan(), game.courseMap(), game.bestTimes(), game.progress(MODE), game.teaching()]);
  await game.hint();
  for (const { id, bundled } of await game.decks()) {
    if (bundled) continue;
    await Promise.all([game.viewDeck(id), game.exportDeck(id), game.editDeck(id, { name: "Renamed" })]);
    await isTaken(game.newRound({ options: { deck: id } }));
  }
  await game.newRound({ options: { deck: null, size: "small" } });
  const [file, heir] = [await game.exportProgress(), await newPlayer()];
  await heir.game.importProgress(file);
  assert.deepEqual(await heir.rounds(), JSON.parse(file).rounds);
}

/** With a won lesson, an edited deck and a round under way. */
async function withHistory(player) {
  await player.game.start();
  await player.finish();
  const deck = await player.game.saveDeck(WORDS);
  await player.correct(deck, "窓", { meaning: "窗" });
  await player.game.setHabit({ goal: 3 });
  await player.deal({ deck });
  await player.move(player.wrongPair());
  await player.move(player.legal()[0]);
  return deck;
}

test("progress files", async () => {
  const author = await newPlayer();
  await withHistory(author);
  const files = [JSON.parse(await author.game.exportProgress()), JSON.parse(given.released)];
  await fuzz(100, async (spoil, random) => {
    const player = await newPlayer();
    await player.game.refresh();
    const before = new Map(player.device.values);
    if (await isTaken(player.game.importProgress(spoil(oneOf(files, random), TOO_DEEP))))
      await assertGoesOn(player);
    else assert.deepEqual(player.device.values, before);
  });
});

test("links that hold a board", async () => {
  const author = await newPlayer();
  const links = [await author.game.packBoard()];
  await withHistory(author);
  const special = { under: [[[0, 3, 3, 0, 0]]], ice: [[0, 0, 0, 1, 0]] };
  links.push(
    await author.game.packBoard(),
    linkTo([[1, 1, 2, 2, -1]], { gravity: ["down", "left"] }, special).packed,
  );
  await fuzz(100, async (spoil, random) => {
    const player = await newPlayer();
    const packed = toBase64Url(spoil(JSON.parse(fromBase64Url(oneOf(links, random))), TOO_DEEP));
    if (!(await isTaken(player.game.open({ packed })))) return;
    await player.game.solution();
    await player.move(player.legal()[0] ?? []);
    await assertGoesOn(player);
  });
});

test("the server's answers", async () => {
  const { teacher, id, invite, sensei } = await classOf();
  await teacher.setHomework(id, { material: ROW });
  const pairs = range(5).map((number) => [`word ${number}`, `meaning ${number}`]);
  await teacher.setHomework(id, { material: { deck: await sensei.game.saveDeck({ ...PETS, pairs }) } });
  const { token } = await sensei.game.shareDeck(await withHistory(sensei));
  const { body: board } = await sensei.device.send({ path: "boards", body: { board: [[1, 2, 2, 1]] } });
  const author = await newPlayer({ server: given.servers[0] });
  await withHistory(author);
  await openClasses(author.game, {}).pupil.join(invite.code, "Ann");
  await author.game.open({ deck: token });
  await author.game.sync();
  // What a new device of this learner's is told, by the start of the path.
  const answers = {};
  const witness = connected();
  witness.cookie = author.device.cookie;
  witness.network = async (send, { path }) => {
    const answer = await send();
    answers[path] ??= answer.body;
    return answer;
  };
  async function visit(device) {
    const player = await device.tab();
    const { pupil } = openClasses(player.game, {});
    player.game.listen(() => player.state.sync.error && device.errors?.add(player.state.sync.error));
    await player.game.begin();
    await player.game.importProgress(given.released);
    await player.game.sync();
    for (const link of [{ deck: token }, { board: board.token }]) await isTaken(player.game.open(link));
    return Object.assign(player, { pupil });
  }
  await visit(witness);
  const paths = Object.keys(answers);
  assert.equal(paths.length, 5);

  await fuzz(100, async (spoil, random) => {
    const [device, odd] = [
      new Device({ server: "mocked", library }),
      oneOf([...paths, "sync", "classes/sync"], random),
    ];
    const asked = new Set();
    let requests = 0;
    device.network = async (_, { path }) => {
      if (++requests > 100) throw new Error("This would go on for ever.");
      const isFirst = asked.size < asked.add(path).size;
      const body = path === "sync" && !isFirst ? { ...answers.sync, records: [] } : answers[path];
      return { status: 200, body: JSON.parse(isFirst && path === odd ? spoil(body) : JSON.stringify(body)) };
    };
    device.errors = new Set();
    const player = await visit(device);
    for (const error of device.errors) await isTaken(Promise.reject(error));
    await player.game.sync();
    assert.ifError(player.state.sync.error);
    assert(requests <= 100);
    const kept = new Set((await player.rounds()).map((round) => round.id));
    assert(JSON.parse(given.released).rounds.every((round) => kept.has(round.id)));
    for (const { id } of (await player.pupil.home()).homework)
      await isTaken(player.game.start({ type: "homework", id }));
    await assertGoesOn(player);
  });
});

test("storage that is cut short, partly lost or written over", async () => {
  const author = await newPlayer();
  await withHistory(author);
  await author.game.refresh();
  await fuzz(100, async (spoil, random) => {
    const device = new Device();
    device.values = new Map(author.device.values);
    const [key, text] = oneOf([...device.values], random);
    const isPart = key.startsWith("part:");
    const envelope = () =>
      spoil({ ...JSON.parse(text), root: "own" }).replace('"own"', JSON.stringify(JSON.parse(text).root));
    const odd = [
      text.slice(0, random() * text.length),
      "null",
      "1",
      '"x"',
      ...(isPart ? [null] : [envelope(), "{}", "[]"]),
    ];
    device.values.set(key, oneOf(odd, random));
    const before = device.values.get(key);
    try {
      await assertGoesOn(await device.player());
    } catch (error) {
      assert.match(String(error.code), /^storage_(damaged|newer)$/, error);
      assert.equal(device.values.get(key), before);
    }
  });
});
