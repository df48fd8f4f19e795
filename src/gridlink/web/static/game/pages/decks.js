// A learner's decks: play, share, delete, and add.

import { el, fill } from "../../common/dom.js";
import { ask } from "../api.js";
import { button, closeSheet, openSheet, outcomeLine, panel, primaryButton } from "../controls.js";
import { changeOptions } from "../play/round.js";
import { showLink } from "../share.js";
import { t } from "../texts/index.js";
import { importForm } from "./deck-import.js";

export async function draw(page) {
  const shelf = el("ul", { class: "shelf" });
  const outcome = outcomeLine();

  async function load() {
    const decks = await ask("decks");
    fill(shelf, decks.length ? decks.map(deckItem) : el("li", { class: "note" }, t("noDecks")));
  }

  function deckItem(deck) {
    const share = async () => showLink(deck.name, (await ask(`decks/${deck.id}/link`, {})).url);
    const remove = async () => {
      closeSheet();
      await ask(`decks/${deck.id}`, null, { method: "DELETE" });
      await load();
    };
    const confirm = () =>
      openSheet(
        deck.name,
        el("p", {}, t("deleteNote")),
        primaryButton(t("delete"), () => outcome.run(remove)),
      );
    return el(
      "li",
      {},
      el("div", {}, el("strong", {}, deck.name), el("small", {}, t("pairCount", deck.pairs))),
      el(
        "div",
        { class: "actions" },
        primaryButton(t("playDeck"), () => changeOptions({ deck: deck.id })),
        button(t("share"), () => outcome.run(share)),
        button(t("delete"), confirm),
      ),
    );
  }

  async function showSaved() {
    await load();
    shelf.lastChild.querySelector("button").focus();
  }

  await load();
  fill(
    page,
    el("div", { class: "page-head" }, el("h2", {}, t("decks"))),
    el(
      "div",
      { class: "panels uneven" },
      panel(t("yourDecks"), shelf, outcome),
      panel(t("addDeck"), importForm(showSaved)),
    ),
  );
}
