// The win screen, with the offer of an export.

import { el } from "../../common/dom.js";
import { whyExport } from "../../common/results.js";
import { outcomeLine } from "../controls.js";
import { resultScreen } from "../course/result.js";
import { kit } from "../faces.js";
import { exportButton, shareBoard } from "../share.js";
import { t } from "../texts/index.js";
import { listen, state } from "./round.js";

export function summaryElement(game, result) {
  return resultScreen(kit, game, result, {
    share: game.kind === "pairs" ? shareBoard : null,
    footer: safekeeping(),
  });
}

/** Offers the export while no server holds a copy. */
function safekeeping() {
  const [why, outcome] = [el("p", { class: "note" }), outcomeLine()];
  const offer = el("div", { class: "safekeeping" }, why, exportButton(outcome), outcome);
  function show() {
    const reason = whyExport(t, state);
    if (reason) why.textContent = reason;
    // One that has been taken stays, to say where the file went.
    offer.hidden = !(reason || offer.dataset.taken);
  }
  offer.addEventListener("click", () => Object.assign(offer.dataset, { taken: "true" }));
  listen(show, offer);
  show();
  return offer;
}
