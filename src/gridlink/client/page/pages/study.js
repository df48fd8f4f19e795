// The sheet that chooses what to study, and on what kind of board.

import { el, fill } from "../../common/dom.js";
import { button, chip, choice, closeSheet, group, menu, openSheet, primaryButton } from "../controls.js";
import { kit } from "../faces.js";
import { icon } from "../icons.js";
import { newRound, state } from "../play/round.js";
import { shareBoard } from "../share.js";
import { site } from "../site.js";
import { t } from "../texts/index.js";
import { deckChoices } from "../words/choosing.js";

const KANA_GROUPS = ["basic", "voiced", "combination"];
const SIZES = ["auto", "small", "medium", "large"];
const DIFFICULTIES = [null, "easy", "medium", "hard"];

export function openStudy() {
  const offer = site.content;
  const options = { ...state.options };
  const way = { isPicked: options.sets.length > 0 };
  const complaint = el("p", { class: "outcome failed", role: "alert" });
  const set = (name) => (value) => Object.assign(options, { [name]: value });
  const named = (values, table) => values.map((value) => [value, t(table)[value ?? "any"]]);
  const picker = el("div", { class: "kana-picker" });
  const play = (wish) => {
    closeSheet();
    newRound({ options, ...wish });
  };

  function start() {
    const picked = way.isPicked && !options.deck;
    if (picked && !options.sets.length) fill(complaint, t("nothingPicked"));
    else play({ picked });
  }

  const deck = options.deck;
  const modes = [...(deck ? [["deck", t("deck")]] : []), ...named(offer.modes, "modes")];
  function chooseMode(mode) {
    Object.assign(options, mode === "deck" ? { deck } : { deck: null, mode });
    drawPicker(picker, offer, options, way);
  }

  const modeChoice = choice("mode", modes, deck ? "deck" : options.mode, chooseMode);
  drawPicker(picker, offer, options, way);
  openSheet(
    t("study"),
    [
      el(
        "div",
        { class: "actions" },
        button([icon("daily"), t("dailyBoard")], () => play({ daily: true }), { id: "daily" }),
        state.game.kind === "pairs" &&
          button([icon("share"), t("shareBoard")], shareBoard, { id: "share-board" }),
      ),
      deck ? [picker, modeChoice] : [modeChoice, picker],
      choice("size", named(SIZES, "sizes"), options.size, set("size")),
      choice("difficulty", named(DIFFICULTIES, "difficulties"), options.difficulty, set("difficulty")),
      menu("gravity", named(offer.gravities, "gravities"), options.gravity, set("gravity")),
    ],
    [complaint, primaryButton(t("start"), start, { id: "start" })],
  );
  document.querySelector("dialog").addEventListener("input", () => fill(complaint));
}

function drawPicker(picker, offer, options, way) {
  if (options.deck) return fill(picker, deckChoices(kit, options.deck, options));
  const sets = el("div", { class: "kana-picker" });
  function chooseWay(chosen) {
    options.sets = [];
    way.isPicked = chosen === "picked";
    fill(sets, way.isPicked && setPicker(offer, options));
  }
  fill(sets, way.isPicked && setPicker(offer, options));
  fill(
    picker,
    choice("kana", Object.entries(t("kanaWays")), way.isPicked ? "picked" : "automatic", chooseWay),
    sets,
  );
}

/** Checkboxes for the rows and look-alike groups that the mode can show, and any that are ticked. */
function setPicker(offer, options) {
  const script = options.mode.includes("hiragana") ? "hiragana" : "katakana";
  const boxes = [];
  function update() {
    options.sets = boxes.filter((box) => box.checked).map((box) => box.value);
  }

  function section(name, sets) {
    const chips = sets.map(({ id, text }) => {
      const input = { type: "checkbox", value: id, checked: options.sets.includes(id), onchange: update };
      return chip(el("span", { class: "kana", lang: "ja" }, text), input);
    });
    const own = chips.map((label) => label.firstChild);
    boxes.push(...own);
    function toggle() {
      const checked = !own.every((box) => box.checked);
      for (const box of own) box.checked = checked;
      update();
    }
    const all = button(t("allOrNone"), toggle, { class: "button quiet", id: `all-${name}` });
    return group(name, t("groups")[name], chips, all);
  }

  const rowsOf = (name) =>
    offer.rows
      .filter((row) => row.group === name)
      .map((row) => ({ id: row.id, text: row.kana.map((kana) => kana[script]).join("") }));
  const lookAlikes = offer.lookAlikes.filter(
    (set) => options.mode.includes(set.script) || options.sets.includes(set.id),
  );
  const sections = [
    ...KANA_GROUPS.map((name) => section(name, rowsOf(name))),
    section("lookAlikes", lookAlikes),
  ];
  update();
  return sections;
}
