// The line above the board. Screen readers announce it.

import { el } from "../../common/dom.js";
import { openingLines, readingOf } from "../../common/round-words.js";
import { explain } from "../api.js";
import { spoken } from "../controls.js";
import { cardElement, faceElement, kit } from "../faces.js";
import { sentences, t } from "../texts/index.js";
import { wholeWord } from "../words/lesson.js";
import { cardOf, faceOf, state } from "./round.js";

const HINT_FAILURES = { unsolvable: "hintLost", unknown: "hintUndecided" };

/** What to say about an event of the round, if anything. */
export function messageFor(event, details, board) {
  switch (event) {
    case "dealt":
      return invitation(state.game);
    case "matched":
      return [match(cardOf(details.pair[0])), aftermath(details)];
    case "frozen":
      return el("strong", {}, t("frozen"));
    case "no_shuffle":
      return "";
    case "not_a_pair":
      if (cardOf(details.pair[0]).entry)
        return [el("strong", {}, t("notAPair")), spoken(" ", answersTo(details.pair))];
      return [el("strong", {}, t("notAPair")), " ", lesson(details.pair[0]), " ≠ ", lesson(details.pair[1])];
    case "no_line":
      return [
        el("strong", {}, t("noLine")),
        " ",
        t(state.game.turns === null ? "noLineFree" : "noLineWhy", state.game.turns),
      ];
    case "rearranged":
      return t("rearranged")[details];
    case "unchanged":
      return t("unchanged")[details];
    case "hinted":
      return details.pair ? hint(details.pair, board) : t(HINT_FAILURES[details.outlook] ?? "hintUndecided");
    case "thinking":
    case "elsewhere":
      return t(event);
    case "failed":
      return el("strong", {}, explain(details));
    default:
      return null;
  }
}

/** The right answers for both tiles of a wrong pair of words. */
export function answersTo(pair) {
  return pair.map((tile) => [wholeWord(kit, cardOf(tile)), spoken(". ")]);
}

function invitation(game) {
  const [shown = "", ...others] = openingLines(t, game);
  return others.length ? [shown, spoken(" ", sentences(others))] : shown;
}

/** What a move changed beyond its pair, for those who cannot see it. `state.game` is still as it was before. */
function aftermath({ thawed = [], uncovered = [] }) {
  const { gravities } = state.game;
  const changes = [
    thawed.length > 0 && t("thawed", thawed.length),
    uncovered.length > 0 && t("uncovered", uncovered.length),
    gravities.length > 1 && t("nextGravity", t("gravities")[gravities[1]]),
  ].filter(Boolean);
  return changes.length > 0 && spoken(". ", sentences(changes));
}

function match(card) {
  if (state.game.subject === null) return [t("matched"), " ", faceElement(card.faces[0])];
  return [spoken(t("matched"), " "), card.entry ? wholeWord(kit, card) : withReading(card)];
}

/** A kana in a wrong pair is a mistake already, so its answer gives nothing away. */
function lesson(tile) {
  const card = cardOf(tile);
  return card.reading ? withReading(card) : faceElement(faceOf(tile));
}

function withReading(card) {
  return [cardElement(card), " ", el("em", {}, readingOf(card))];
}

function hint(pair, board) {
  const places = pair.map((tile) => t("place", ...(board?.placeOf(tile) ?? [])));
  return [t("hintIs"), " ", cardElement(cardOf(pair[0])), spoken(places.join("; "))];
}
