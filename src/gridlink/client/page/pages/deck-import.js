// Turns a word list into a deck. The cards are shown, and can be read another way, before they are saved.

import { el, fill } from "../../common/dom.js";
import { field } from "../../common/fields.js";
import { upload } from "../api.js";
import { button, filePicker, menu, outcomeLine } from "../controls.js";
import { kit } from "../faces.js";
import { core, state } from "../play/round.js";
import { t } from "../texts/index.js";
import { languageMenus, languageOf, ROLES } from "../words/card-form.js";
import { draftOf } from "../words/drafts.js";

const ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5", "cp932", "euc-jp", "cp949", "cp1252"];
const NO_ROLES = { word: null, reading: null, meaning: null, part: null, languages: null };
const SAMPLE_LENGTH = 24;
const CARDS_SHOWN = 100;
const TYPING_MILLISECONDS = 600;

// By learner: { data, how, isFile, reading, failure }. `how` holds only what the teacher has set.
const sources = new Map();

export function importForm(onSaved) {
  const learner = state.learner.id;
  const source = () => sources.get(learner);
  const [pasted, named] = [draftOf(core(), "list"), draftOf(core(), "list name")];
  const text = el("textarea", { name: "words", rows: 5, placeholder: t("pasteExample"), oninput: retype });
  const title = el("input", {
    type: "text",
    name: "title",
    maxlength: 100,
    oninput: () => named.keep(title.value),
  });
  const saveButton = el("button", { class: "button primary", id: "save-deck" }, t("save"));
  const saveForm = el("form", { class: "inline-form", onsubmit }, field(t("deckName"), title), saveButton);
  const [cards, saving, ways] = [0, 1, 2].map(() => el("div", { class: "preview" }));
  const outcome = outcomeLine();
  const isStale = () => source()?.isFile === false && source().data !== text.value;
  let latestRead;
  let typing;

  function retype() {
    pasted.keep(text.value);
    clearTimeout(typing);
    typing = setTimeout(() => text.isConnected && isStale() && read({}), TYPING_MILLISECONDS);
  }

  async function start(data, how, isFile) {
    sources.set(learner, { data, how, isFile });
    await read({});
    // On a phone, the cards are below the foot of the screen.
    outcome.scrollIntoView();
  }

  /** A change to null goes back to guessing. */
  function read(changes) {
    const how = Object.entries({ ...source().how, ...changes }).filter(([, value]) => value !== null);
    const asked = { ...source(), how: Object.fromEntries(how) };
    if (!asked.isFile) asked.data = text.value;
    sources.set(learner, asked);
    latestRead = (async () => {
      try {
        const path = `decks/preview?${query(asked.how)}`;
        asked.reading = await upload(path, new Blob([asked.data]), await core().recoveryCode());
        asked.failure = null;
      } catch (error) {
        asked.failure = error;
      }
      await (source() === asked ? outcome.run(show) : latestRead);
    })();
    return latestRead;
  }

  function show() {
    const { reading, failure } = source();
    const focused = ways.contains(document.activeElement) && document.activeElement.name;
    fill(cards, !failure && cardTable(reading));
    fill(ways, settings(source(), read));
    if (focused) ways.querySelector(`[name=${focused}]`)?.focus();
    if (failure) {
      fill(saving);
      throw failure;
    }
    title.value = named.read() ?? reading.name;
    if (!saving.firstChild) fill(saving, saveForm);
    return t(reading.skippedCount ? "foundSome" : "found", reading.cards.length, reading.skippedCount);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const seen = source()?.reading;
    await (isStale() ? read({}) : latestRead);
    const { reading, failure, isFile } = source() ?? {};
    // Rows that have only now been left out must be seen first.
    if (!reading || failure || reading.skippedCount > seen?.skippedCount) return;
    await outcome.run(async () => {
      await core().saveDeck({ ...reading, name: title.value.trim() || reading.name });
      sources.delete(learner);
      named.keep(null);
      if (!isFile) pasted.keep(null);
      text.value = pasted.read() ?? "";
      for (const part of [cards, saving, ways]) fill(part);
      await onSaved();
      return t("saved");
    });
  }

  async function readFile(file) {
    // A copy, because the file may change on disk between one preview and the next.
    await start(await file.arrayBuffer(), { name: file.name }, true);
  }

  text.value = pasted.read() ?? "";
  if (source()) read({});
  const readText = () => start(text.value, { encoding: "utf-8" }, false);
  return [
    el("p", { class: "note" }, t("addDeckNote")),
    field(t("paste"), text),
    el(
      "div",
      { class: "actions" },
      button(t("preview"), readText, { id: "preview" }),
      filePicker(t("chooseFile"), readFile),
    ),
    outcome,
    cards,
    saving,
    ways,
  ];
}

function query(how) {
  const entries = Object.entries(how);
  return new URLSearchParams(entries.flatMap(([name, value]) => [value].flat().map((one) => [name, one])));
}

/** A file that could not be read at all still gets the choice of encoding. */
function settings({ how, reading, isFile }, read) {
  const guess = !how.encoding && reading?.encoding?.replace("_", "-");
  const guessed = [null, guess ? t("guessed", guess) : t("guess")];
  const encodings = [guessed, ...ENCODINGS.map((name) => [name, name])];
  const isText = isFile && reading?.encoding !== null;
  return el(
    "div",
    { class: "reading-settings" },
    reading && [el("h4", { class: "wide" }, t("readAnotherWay")), tableSettings(reading, how, read)],
    isText && menu("encoding", encodings, how.encoding ?? null, (encoding) => read({ encoding })),
  );
}

function tableSettings(reading, how, read) {
  const { rows, header, languages, sheet, sheets } = { ...reading, ...how };
  const headers = [
    [0, t("none")],
    ...rows.map((cells, index) => [index + 1, sample(index, cells.join(" "))]),
  ];
  const width = Math.max(2, ...rows.map((cells) => cells.length));
  const places = Array.from({ length: width }, (_, index) => [index, columnName(reading, index)]);
  const roles = Object.fromEntries(
    ROLES.map((role) => [role, ("word" in how ? how : reading.roles)[role] ?? null]),
  );
  const isOptional = (role) => role === "reading" || role === "part";
  function chooseColumn(role, column) {
    const holder = ROLES.find((other) => other !== role && column !== null && roles[other] === column);
    if (holder && (isOptional(holder) || roles[role] !== null)) roles[holder] = roles[role];
    roles[role] = column;
    read({ ...roles, languages: null });
  }
  return [
    ROLES.map((role) =>
      menu(
        `${role}Column`,
        isOptional(role) ? [[null, t("none")], ...places] : places,
        roles[role],
        (column) => chooseColumn(role, column),
      ),
    ),
    languageMenus(kit, languages, (chosen) => read({ languages: chosen })),
    menu("header", headers, header, (row) => read({ header: row })),
    sheets.length > 1 &&
      menu(
        "sheet",
        sheets.map((name) => [name, name]),
        sheet,
        (name) => read({ sheet: name, header: null, ...NO_ROLES }),
      ),
  ];
}

function sample(index, words) {
  return `${index + 1}: ${words.slice(0, SAMPLE_LENGTH)}`;
}

function columnName({ rows, header }, index) {
  return sample(index, rows.slice(Math.max(header - 1, 0)).find((cells) => cells[index])?.[index] ?? "");
}

function cardTable(reading) {
  const { cards, languages, leftOut, skippedCount, unit, unusedColumns } = reading;
  const roles = ROLES.filter((role) => cards.some((card) => card[role]));
  const row = (card) =>
    el(
      "tr",
      {},
      roles.map((role) => el("td", { lang: languageOf(role, languages), dir: "auto" }, card[role])),
    );
  const table = el(
    "table",
    {},
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        roles.map((role) => el("th", {}, t("roles")[role])),
      ),
    ),
    el("tbody", {}, cards.slice(0, CARDS_SHOWN).map(row)),
  );
  const scroller = (label, content) =>
    el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, content);
  const note = (words) => el("p", { class: "note" }, words);
  const parts = new Set(cards.map((card) => card.part).filter(Boolean));
  const omissions = leftOut.map(({ line, text, cause }) =>
    el("li", {}, el("small", {}, t("leftOutAt", t("units")[unit], line, t("causes")[cause] ?? cause)), text),
  );
  return [
    scroller(t("preview"), table),
    cards.length > CARDS_SHOWN && note(t("cardsShown", 1, CARDS_SHOWN, cards.length)),
    parts.size > 1 && note(t("partCount", parts.size)),
    unusedColumns.length > 0 &&
      note(t("unusedColumns", unusedColumns.map((at) => columnName(reading, at)).join(t("listGap")))),
    skippedCount > 0 && [
      el("h4", {}, t("skipped")),
      scroller(t("skipped"), el("ul", { class: "left-out" }, omissions)),
      skippedCount > leftOut.length && note(t("moreLeftOut", skippedCount - leftOut.length)),
    ],
  ];
}
