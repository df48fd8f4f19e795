// A learner's decks: play, share, delete, and add.

import { el, fill } from "../../common/dom.js";
import { askWhich, button, outcomeLine, panel, primaryButton, rescueFocus } from "../controls.js";
import { kit } from "../faces.js";
import { core, listen, newRound, startTask } from "../play/round.js";
import { showLink } from "../share.js";
import { site } from "../site.js";
import { t } from "../texts/index.js";
import { drawDeck, drawNewDeck } from "../words/editor.js";
import { topicsPanel } from "../words/topics.js";
import { importForm } from "./deck-import.js";

export async function draw(page) {
  const [, id, task] = location.hash.split("/");
  if (id) return id === "new" ? drawNewDeck(kit, page) : drawDeck(kit, page, id, task === "add");
  const shelf = el("ul", { class: "shelf" });
  const [outcome, topics] = [outcomeLine(), el("div")];

  async function load() {
    const all = await core().decks();
    const isTopic = (deck) => deck.builtIn && deck.bundled;
    const decks = all.filter((deck) => !isTopic(deck));
    fill(topics, topicsPanel(kit, all.filter(isTopic)));
    const none = el("li", { class: "note" }, t(site.hasServer ? "noDecks" : "noSiteDecks"));
    fill(shelf, decks.length ? decks.map(deckItem) : none);
    rescueFocus(() => page.focus({ preventScroll: true }));
  }

  function deckItem(deck) {
    const share = async () =>
      showLink(
        deck.name,
        deck.bundled ? `#deck=${deck.id}` : `?deck=${(await core().shareDeck(deck.id)).token}`,
      );
    const remove = async () => {
      await core().removeDeck(deck.id);
      await load();
    };
    const confirm = () => askWhich(deck.name, t("deleteNote"), [[t("delete"), () => outcome.run(remove)]]);
    return el(
      "li",
      {},
      el("div", {}, el("strong", {}, deck.name), el("small", {}, t("cardCount", deck.pairs))),
      el(
        "div",
        { class: "actions" },
        primaryButton(t("playDeck"), () => newRound({ options: { deck: deck.id } })),
        button(t("offers.trail"), () => startTask({ type: "trail", deck: deck.id })),
        el("a", { class: "button", href: `#decks/${deck.id}` }, t("cards")),
        (deck.bundled || site.hasServer) && button(t("share"), () => outcome.run(share)),
        !deck.bundled && button(t("delete"), confirm),
      ),
    );
  }

  async function showSaved() {
    await load();
    shelf.lastChild.querySelector("button").focus();
    shelf.lastChild.scrollIntoView({ block: "nearest" });
  }

  listen((event) => event === "received" && load(), page);
  await load();
  const adding = site.hasServer && panel(t("addDeck"), importForm(showSaved));
  // On a phone, the form is below all the topics.
  const showAdding = () => {
    adding.scrollIntoView();
    adding.querySelector("textarea").focus({ preventScroll: true });
  };
  fill(
    page,
    el(
      "div",
      { class: "page-head" },
      el("h2", {}, t("decks")),
      el(
        "div",
        { class: "actions" },
        adding && button(t("importList"), showAdding, { id: "import-list" }),
        el("a", { class: "button", href: "#decks/new" }, t("typeDeck")),
      ),
    ),
    el(
      "div",
      { class: "panels uneven" },
      el("div", { class: "stack" }, panel(t("yourDecks"), shelf, outcome), topics),
      adding,
    ),
  );
}
