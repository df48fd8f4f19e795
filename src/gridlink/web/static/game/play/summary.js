// The win screen: how the round went, and what was missed.

import { el } from "../../common/dom.js";
import { button, primaryButton, spoken } from "../controls.js";
import { cardElement, readingOf } from "../faces.js";
import { icon } from "../icons.js";
import { say } from "../sound.js";
import { t } from "../texts/index.js";
import { clockText } from "./timer.js";

export function summaryElement(game, { next, share }) {
  const { seconds, recalled, confused, untested } = game.summary;
  const cards = (places) => places.map((place) => cardChip(game.cards[place]));
  const mixUp = (pair) => {
    const [one, other] = cards(pair);
    return el("li", {}, one, el("span", { "aria-hidden": "true" }, "≠"), spoken(t("isNot")), other);
  };
  const teaches = game.subject !== null;
  return el(
    "section",
    { class: "summary", "aria-labelledby": "summary-title" },
    el("div", { class: "stamp", lang: "ja", "aria-hidden": "true" }, "よく", el("br"), "できました"),
    el("h2", { id: "summary-title" }, t("won")),
    el(
      "dl",
      { class: "figures" },
      figure(t("time"), clockText(seconds)),
      teaches && figure(t("recalled"), `${recalled} / ${game.cards.length}`),
      figure(t("mixUps"), confused.length),
    ),
    el(
      "div",
      { class: "actions" },
      primaryButton(t("nextRound"), next, { id: "next-round" }),
      button([icon("share"), t("share")], share),
    ),
    teaches && [
      confused.length > 0 && [
        el("h3", {}, t("missedThese")),
        el("ul", { class: "mix-ups" }, confused.map(mixUp)),
      ],
      untested.length > 0 && [el("h3", {}, t("untested")), el("div", { class: "chips" }, cards(untested))],
    ],
  );
}

export function figure(name, value) {
  return el("div", {}, el("dt", {}, name), el("dd", {}, value));
}

/** A card with its reading. It says itself when tapped, if it has a sound. */
export function cardChip(card) {
  const content = [cardElement(card), readingOf(card) && el("small", {}, readingOf(card))];
  if (!card.clip) return el("span", { class: "card-chip" }, content);
  return button(content, () => say(card.clip), { class: "card-chip" });
}
