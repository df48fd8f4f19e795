// Classes, homework and the report, against a real server.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { seeded } from "../../src/gridlink/client/core/random.js";
import {
  assertHas,
  classOf,
  finishHomework,
  homeworkOf,
  mixUp,
  newDevice,
  offline,
  online,
  person,
  playHomework,
  ROW,
} from "./classmates.js";
import { DAY, Device, given, oneOf, range, refused } from "./players.js";

const names = (view) => view.pupils.map(({ name }) => name);
const rounds = async ({ teacher, id }) => (await teacher.report(id)).pupils.map(({ work }) => work[0].rounds);

async function withHomework(pupils, homework = { material: ROW }) {
  const made = await classOf(...pupils);
  await made.teacher.setHomework(made.id, homework);
  for (const pupil of made.pupils) await pupil.game.sync();
  return made;
}

test("a pupil joins by code or link, is renamed, and leaves", async () => {
  const { sensei, teacher, id, invite } = await classOf();
  const [ann, bo] = [await person(), await person()];
  assert.match(invite.code, /^\w{4}-\w{4}$/);
  assert.equal(
    invite.qr.path.match(/h\d+/g).reduce((sum, run) => sum + +run.slice(1), 0),
    invite.qr.rows.join("").replaceAll("0", "").length,
  );
  assert.deepEqual(await ann.pupil.lookUp(` ${invite.code.toLowerCase()}`), {
    status: "open",
    className: "初级 1",
    classId: null,
    pupilName: "",
    hasRace: false,
  });
  assert.equal(ann.state.hasClasses, false);
  await refused(ann.pupil.join(invite.code, " \u200b"), "bad_name");
  assert.equal(await ann.pupil.join(invite.link, " 安  Ann "), id);
  assert.equal(await ann.pupil.join(invite.code, "Twice"), id);
  await refused(sensei.pupil.join(invite.code, "Me"), "own_class");
  const view = await teacher.change(id, { isOpen: false });
  assert.deepEqual(names(view), ["安 Ann"]);
  await refused(bo.pupil.join(invite.link, "Bo"), "joining_closed");
  assert.equal((await ann.pupil.lookUp(invite.link)).status, "member");
  await teacher.change(id, { isOpen: true, newCode: true });
  for (const old of [invite.code, invite.link]) await refused(bo.pupil.lookUp(old), "unknown_class_code");

  await teacher.renamePupil(id, view.pupils[0].id, "Ann");
  await ann.game.sync();
  assert.deepEqual((await ann.pupil.home()).classes, [
    { id, name: "初级 1", pupilName: "Ann", hasRace: false },
  ]);
  await ann.pupil.leave(id);
  assert.deepEqual([names(await teacher.view(id)), ann.state.hasClasses], [[], false]);
});

test("homework is done offline, across a reload, and handed in once though answers are lost", async () => {
  const made = await withHomework(["Ann", "Bo", "Cy"]);
  const [{ device }, bo] = made.pupils;
  device.network = offline;
  const ann = await person(device);
  assert(ann.state.hasClasses);
  assertHas(await homeworkOf(ann), {
    title: "あ い う え お",
    status: "not_begun",
    daysLeft: 7,
    total: 5,
    needed: 5,
    progress: 0,
  });
  const played = await finishHomework(ann);
  await ann.game.sync();
  const unsent = await homeworkOf(ann);
  assertHas(unsent, { unsent: played, progress: 1, isLate: false });
  assert.deepEqual(await rounds(made), [0, 0, 0]);

  device.network = async (send, { path }) => (path === "classes/sync" ? send().then(offline) : send());
  for (const _ of range(2)) await ann.game.sync();
  assert.deepEqual([ann.state.sync.status, await homeworkOf(ann)], ["failed", unsent]);
  device.network = online;
  await ann.game.sync();
  assert.deepEqual(await homeworkOf(ann), { ...unsent, unsent: 0 });

  await playHomework(bo);
  await bo.game.sync();
  const report = await made.teacher.report(made.id);
  assert.deepEqual(await rounds(made), [played, 1, 0]);
  assert.deepEqual(
    report.pupils.map(({ work }) => work[0].status),
    ["finished", "begun", "not_begun"],
  );
  assert.deepEqual(report.homework[0].counts, { finished: 1, begun: 1, notBegun: 1, late: 0 });

  const dueDay = new Date(Date.now() - 2 * DAY).toISOString().slice(0, 10);
  await refused(made.teacher.setHomework(made.id, { material: ROW, dueDay }), "bad_due_day");
  await made.teacher.changeHomework(made.id, unsent.id, { dueDay });
  assert.deepEqual(
    (await made.teacher.report(made.id, unsent.id)).pupils.map(({ late }) => late),
    [1, 1, 1],
  );
  await bo.game.sync();
  assert((await homeworkOf(bo)).isLate);
  await made.teacher.removeHomework(made.id, unsent.id);
  await bo.game.sync();
  await refused(bo.game.start(unsent.task), "no_such_homework");
});

test("the teacher sees no other play, and another class's teacher none of this", async () => {
  const [made, other] = [await withHomework(["Ann"]), await withHomework([])];
  const [ann] = made.pupils;
  const sent = [];
  ann.device.network = (send, { path, body }) => {
    if (path === "classes/sync") sent.push(...body.rounds);
    return send();
  };
  await ann.deal({ mode: ROW.mode, sets: ROW.rows });
  await mixUp(ann, "あ", "お");
  await ann.finish();
  await playHomework(ann);
  await ann.pupil.join(other.invite.code, "Ann");
  await ann.game.sync();
  assert.equal(new Set(sent.map(({ id }) => id)).size, 1);
  assert.deepEqual([await rounds(made), await rounds(other)], [[1], [0]]);
  assert.deepEqual((await made.teacher.report(made.id)).mixUps, []);
});

test("the device and the server agree on the goal, whatever the mistakes", async () => {
  const material = { rows: ["a", "ka", "da"], mode: "katakana-romaji" };
  const { pupils, teacher, id } = await withHomework(["Ann"], { material, goal: { percent: 80, times: 3 } });
  const [[ann], random] = [pupils, seeded(1)];
  const wrongPair = () =>
    oneOf(
      ann.opposites().filter(([a, b]) => ann.card(a) !== ann.card(b)),
      random,
    );
  for (let isDone = false; !isDone; ) {
    for (const _ of range(3)) await playHomework(ann, () => random() < 0.3 && ann.move(wrongPair()));
    const own = await homeworkOf(ann);
    await ann.game.sync();
    assert.deepEqual(await homeworkOf(ann), { ...own, unsent: 0 });
    const { known, status } = (await teacher.report(id)).pupils[0].work[0];
    assert.deepEqual([known, status], [own.known, own.status]);
    isDone = status === "finished";
  }
});

test("guessing does not meet the easiest goal, with hints or without", async () => {
  const goal = { percent: 80, times: 2 };
  const { invite } = await withHomework([], { material: ROW, goal });
  for (const hints of [0, 1]) {
    const [pupil, random] = [
      await person(new Device({ server: given.servers[0], seed: hints })),
      seeded(hints),
    ];
    await pupil.pupil.join(invite.code, "Guess");
    for (const _ of range(20)) {
      await pupil.game.start((await homeworkOf(pupil)).task, { fresh: true });
      // It remembers this round's matches and mistakes, and nothing of the rounds before.
      const [matched, ruledOut] = [new Set(), new Set()];
      const cards = (pair) => pair.toSorted((a, b) => pupil.side(a) - pupil.side(b)).map(pupil.card);
      while (hints && matched.size < 4 && !pupil.view.stuck) {
        const pair = await pupil.hint();
        if (!pair.length) break;
        matched.add(pupil.card(pair[0]));
        await pupil.move(pair);
      }
      for (let tries = 0; matched.size < 5 && tries < 30 && !pupil.view.summary; tries++) {
        const open = pupil.opposites().filter((pair) => !ruledOut.has(`${cards(pair)}`));
        const pair = oneOf(
          open.filter((each) => !cards(each).some((card) => matched.has(card))),
          random,
        );
        const [one, other] = cards(pair);
        const told = await pupil.move(pair);
        if (told === "matched") matched.add(one);
        if (told === "not_a_pair") ruledOut.add(`${[one, other]}`);
      }
    }
    assert.equal((await homeworkOf(pupil)).status, "begun");
  }
});

test("lessons, spellings, a small row and part of a deck can all be set and finished", async () => {
  const { sensei, teacher, id, pupils } = await classOf("Ann");
  const [ann] = pupils;
  const cards = range(300).map((n) => ({
    word: `語${n}`,
    reading: `ご${n}`,
    meaning: `m${n}`,
    part: `${n % 100}`,
  }));
  const deck = await sensei.game.saveDeck({ name: "Words", languages: ["ja", "en"], cards });
  const choices = await teacher.choices();
  const topic = choices.decks.find(({ builtIn }) => builtIn).id;
  const materials = [
    [{ lessons: ["katakana-sa"] }, "サシスセソ", "katakana-romaji", 5],
    [{ lessons: ["small-tsu"], mode: "sound-hiragana" }, "っ", "spelling", 7],
    [{ rows: ["ya"], mode: "hiragana-braille" }, "や ゆ よ", "hiragana-braille", 5],
    [{ deck, part: "7", pairing: "word-reading" }, "Words 7", "word-reading", 5],
    [{ deck: topic, start: 2, count: 6 }, `${given.library.topics[0].name.en} 3–8`, "word-meaning", 6],
  ];
  for (const [material, title, mode, total] of materials) {
    await teacher.setHomework(id, { material });
    await ann.game.sync();
    assertHas(await homeworkOf(ann), { title, mode, total, status: "not_begun" });
    await playHomework(ann, async () => {
      assert(ann.view.cards.length >= 5);
      await ann.game.teaching();
    });
    await finishHomework(ann);
    await Promise.all([ann.game.result(), ann.game.plan()]);
  }
  assert.match(ann.view.cards[0].clip, /^word-/);
  await ann.game.sync();
  assert.deepEqual([ann.state.sync.status, ann.state.sync.refused], ["synced", []]);
  assertHas((await teacher.report(id)).pupils[0], { finished: 5, accuracy: 1 });
  for (const { id: lesson } of choices.units.flatMap((unit) => unit.lessons))
    await teacher.preview({ lessons: [lesson] });
  for (const { id: row } of choices.rows) await teacher.preview({ rows: [row], mode: "sound-katakana" });
  await refused(teacher.preview({ deck }), "too_many_cards");
  await refused(teacher.preview({ lessons: [] }), "too_few_cards");
  await refused(teacher.preview({ lessons: ["hiragana-a", "small-tsu"] }), "mixed_lessons");
  const few = await sensei.game.saveDeck({ name: "Few", cards: cards.slice(0, 4) });
  await refused(teacher.preview({ deck: few }), "too_few_cards");
});

test("the report finds the mix-ups, sets homework from them, and exports names as text", async () => {
  const { teacher, id, pupils } = await withHomework(given.names);
  for (const [place, pupil] of pupils.slice(0, 3).entries()) {
    await playHomework(pupil, () => mixUp(pupil, "あ", "お"));
    if (!place) await playHomework(pupil, () => mixUp(pupil, "あ", "お"));
    await pupil.game.sync();
  }
  const report = await teacher.report(id);
  const face = (text, caption) => ({ text, lang: "ja", caption });
  assert.deepEqual(report.mixUps, [
    { mode: ROW.mode, one: face("あ", "a"), other: face("お", "o"), times: 4, pupils: 3 },
  ]);
  assert.deepEqual(
    report.charts[0].rows.map((row) => row.map(({ level }) => level)),
    [["weak", "good", "good", "good", "weak"]],
  );
  const { homework } = await teacher.setHomework(id, { material: report.weakest.material });
  assertHas(homework[0], { title: "あ お", total: 5, mode: ROW.mode });
  const tables = ["pupils", "items", "mixUps"].map((table) => teacher.csv(report, table));
  writeFileSync(given.file, JSON.stringify(tables));
});

test("a pupil with a new phone is let back, once, and the lost phone is shut out", async () => {
  const made = await withHomework(["Ann", "Bo"]);
  const {
    teacher,
    id,
    pupils: [lost, bo],
  } = made;
  await playHomework(lost);
  await lost.game.sync();
  const before = await homeworkOf(lost);
  const [{ id: ann }] = (await teacher.change(id, { isOpen: false })).pupils;
  const [{ code }, fresh, thief] = [await teacher.letBack(id, ann), await person(), await person()];
  await bo.pupil.join(code);
  assertHas(await fresh.pupil.lookUp(code), { status: "return", pupilName: "Ann" });
  await fresh.pupil.join(code);
  assert.deepEqual(await homeworkOf(fresh), before);
  await refused(thief.pupil.join(code), "unknown_class_code");
  await playHomework(lost);
  await lost.game.sync();
  assert.deepEqual(await lost.pupil.home(), { classes: [], homework: [], gone: ["初级 1"], teaches: 0 });
  await lost.pupil.dismiss();
  assert.deepEqual([lost.state.hasClasses, await rounds(made)], [false, [1, 0]]);
});

test("two of one pupil are merged, and a round counts once wherever its file goes", async () => {
  const made = await withHomework(["Ann", "ａｎｎ", "Copy"]);
  const {
    teacher,
    id,
    pupils: [phone, tablet, copier],
  } = made;
  const played = await finishHomework(phone);
  await playHomework(tablet, () => mixUp(tablet, "あ", "お"));
  await copier.game.importProgress(await phone.game.exportProgress());
  for (const pupil of made.pupils) await pupil.game.sync();
  const { pupils } = await teacher.view(id);
  assert.deepEqual(
    pupils.map(({ hasNamesake }) => hasNamesake),
    [true, true, false],
  );
  const [from, into] = ["Ann", "ａｎｎ"].map((name) => pupils.find((each) => each.name === name).id);
  assert.deepEqual(names(await teacher.mergePupils(id, from, into)), ["ａｎｎ", "Copy"]);
  await playHomework(phone);
  for (const pupil of made.pupils) await pupil.game.sync();
  assert.deepEqual(await rounds(made), [played + 2, 0]);
  assert.equal((await homeworkOf(tablet)).status, "finished");
});

test("a pupil who was removed by mistake joins again, and the work comes back", async () => {
  const made = await withHomework(["Ann"]);
  const {
    teacher,
    id,
    invite,
    pupils: [ann],
  } = made;
  await playHomework(ann);
  await ann.game.sync();
  await teacher.removePupil(id, (await teacher.view(id)).pupils[0].id);
  await ann.game.sync();
  await ann.pupil.join(invite.code, "Ann");
  assert.deepEqual(await rounds(made), [1]);
});

test("a round with more mix-ups than the server takes holds up no homework", async () => {
  const { teacher, id, pupils } = await classOf("Ann");
  const [{ game, state }] = pupils;
  await teacher.setHomework(id, { material: ROW });
  await game.sync();
  await game.start((await homeworkOf(pupils[0])).task);
  await pupils[0].finish();
  const progress = JSON.parse(await game.exportProgress());
  Object.assign(progress.rounds[0], { id: "odd", confusions: Array(200).fill(["あ", "い"]) });
  await game.importProgress(JSON.stringify(progress));
  await game.sync();
  assert.deepEqual([state.sync.error, (await homeworkOf(pupils[0])).unsent], [null, 0]);
});

test("on a shared device, each learner's homework is their own, and does not wait for their return", async () => {
  const made = await withHomework(["Ann"]);
  const [both] = made.pupils;
  await playHomework(both);
  both.device.network = offline;
  await both.game.addLearner("Bo");
  assert.deepEqual([both.state.hasClasses, (await both.pupil.home()).homework], [false, []]);
  both.device.network = online;
  await both.game.sync();
  assert.deepEqual(await rounds(made), [1]);
});

test("a teacher comes back by recovery code, and keeps the class through a merge of learners", async () => {
  const { sensei, id } = await classOf("Ann");
  const [code, back] = [await sensei.game.recoveryCode(), await newDevice().player()];
  await back.game.recover(code);
  assert(back.state.hasClasses);
  const again = await person(back.device);
  assert.deepEqual(await again.teacher.classes(), [{ id, name: "初级 1", pupils: 1 }]);

  const other = await person();
  await other.finish();
  await other.game.sync();
  const { previous } = await again.game.recover(await other.game.recoveryCode());
  assert.deepEqual([previous.hasClasses, await again.teacher.classes()], [true, []]);
  await again.game.mergeLearner(previous.id);
  assert.deepEqual(names(await again.teacher.view(id)), ["Ann"]);
  await again.teacher.remove(id);
  assert.equal(again.state.hasClasses, false);
});
