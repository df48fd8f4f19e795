// What a board has beyond plain tiles, in pictures and words.

import { mechanicIcons, rulesInWords, specialMechanics } from "../../common/round-words.js";
import { modelTile } from "./parts.js";

/** @import { Mechanic, PairsView } from "../../core/game.js" */
/** @import { Kit } from "../kit.js" */

/** @type {(kit: Kit, mechanic: Mechanic) => HTMLElement} */
export function mechanicCard(kit, mechanic) {
  const { el, t } = kit;
  const { game } = kit.core().state;
  const order = game?.kind === "pairs" ? game.gravities.map((way) => t(`gravities.${way}`)) : [];
  return el(
    "div",
    { class: "mechanic" },
    el("div", { class: "picture", "data-mechanic": mechanic }, picture(kit, mechanic)),
    el("h2", {}, t(`mechanics.${mechanic}`)),
    el("p", {}, t(`mechanicNotes.${mechanic}`)),
    mechanic === "gravities" && el("p", { class: "note" }, t("gravityOrder", order.join(" → "))),
  );
}

/** @type {(kit: Kit, mechanic: Mechanic) => unknown[]} */
function picture(kit, mechanic) {
  const { el, icon } = kit;
  const [plain, arrow] = [modelTile(kit, "あ"), icon("right")];
  switch (mechanic) {
    case "ice":
      return [modelTile(kit, "あ", { "data-iced": true }), arrow, plain];
    case "layers":
      return [modelTile(kit, "あ", { "data-height": 2 }), arrow, modelTile(kit, "い")];
    case "stones":
      return [plain, el("span", { class: "model" }, el("span", { class: "stone" })), modelTile(kit, "い")];
    case "trail":
      return [..."さくら"].map((kana) => modelTile(kit, kana));
    case "shape":
      return [plain, el("span", { class: "model" }), modelTile(kit, "い")];
    default:
      return [plain, icon("down"), mechanic === "gravities" && icon("left")];
  }
}

/**
 * Shows what the board has, and where its tiles will next slide. It opens the explanations.
 * @param {Kit} kit
 * @param {PairsView} game
 */
export function mechanicsButton(kit, game) {
  const mechanics = specialMechanics(game);
  const icons = mechanicIcons(game);
  const cards = () => mechanics.map((name) => mechanicCard(kit, name));
  const label = kit.t("boardRules");
  // The line beside this button may be cut short.
  const rules = () => game.origin === "shared" && kit.el("p", {}, rulesInWords(kit.t, game));
  const explain = () => kit.openSheet(label, [rules(), cards()]);
  const attributes = { id: "mechanics", class: "card-chip", "aria-label": label, title: label };
  return icons.length > 0 && kit.button(icons.map(kit.icon), explain, attributes);
}
