// What a card's face looks like, and what a screen reader calls it.

import { el, fill, setAttributes, svg } from "../common/dom.js";
import { field } from "../common/fields.js";
import { clockText, readingOf } from "../common/round-words.js";
import * as controls from "./controls.js";
import { icon } from "./icons.js";
import { attempt, core, listen, newRound, startTask } from "./play/round.js";
import { say, sayUnasked } from "./sound.js";
import { t } from "./texts/index.js";
import { speakButton, wholeWord } from "./words/lesson.js";

const BLANK_BRAILLE = 0x2800;
const DOTS = [1, 2, 3, 4, 5, 6];

const { button, spoken } = controls;

/** What the screens in client/page are built from. */
export const kit = {
  ...controls,
  ...{ attempt, core, listen, newRound, startTask, say, sayUnasked, t },
  ...{ cardChip, clockText, el, faceElement, field, fill, icon, setAttributes, svg },
  openStudy: () => controls.withScreens((screens) => screens.openStudy()),
};

export function faceElement({ text, script, lang }) {
  if (script === "sound") return el("span", { class: "face" }, icon("sound"));
  if (script === "braille") return el("span", { class: "face braille" }, brailleCells(text));
  return el("span", { class: "face", "data-script": script, lang: lang || null, dir: "auto" }, text);
}

/** Both faces, as "あ ア". */
export function cardElement(card) {
  return el(
    "span",
    { class: "card-faces" },
    (card.faces[0].script === "romaji" ? [...card.faces].reverse() : card.faces).map((face) => [
      faceElement(face),
      " ",
    ]),
  );
}

/** A card with its reading. It says itself when tapped, if it has a sound. */
function cardChip(card) {
  if (card.entry) return el("span", { class: "card-chip" }, wholeWord(kit, card), speakButton(kit, card));
  const content = [cardElement(card), readingOf(card) && el("small", {}, readingOf(card))];
  if (!card.clip) return el("span", { class: "card-chip" }, content);
  return button(content, () => say(card), { class: "card-chip" });
}

function brailleCells(text) {
  const cells = [...text].map((cell) =>
    DOTS.filter((dot) => ((cell.charCodeAt(0) - BLANK_BRAILLE) >> (dot - 1)) & 1),
  );
  return [cells.map(brailleCell), spoken(cells.map((dots) => t("dots", dots.join(" "))).join(", "))];
}

function brailleCell(raised) {
  const circles = DOTS.map((dot) =>
    svg("circle", { cx: dot > 3 ? 15 : 5, cy: 5 + 10 * ((dot - 1) % 3), r: raised.includes(dot) ? 4 : 1 }),
  );
  return svg("svg", { viewBox: "-1 0 22 30", "aria-hidden": "true" }, circles);
}
