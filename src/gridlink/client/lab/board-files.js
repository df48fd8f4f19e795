// Getting a board into and out of the lab: open, paste, download, share and play.

import { el, fill } from "../common/dom.js";
import { field } from "../common/fields.js";
import { post, readBoard, send } from "./api.js";
import { button, card, numberInput, revealBench, row } from "./controls.js";
import { reporting } from "./notice.js";
import { linkTo } from "./sharing.js";
import { t } from "./texts.js";
import { board, setBoard } from "./workpiece.js";

const FORMATS = ["json", "txt", "csv", "svg"];

export function openCard() {
  const several = el("div");
  const open = reporting(async (content, name) => {
    fill(several);
    const { board: first, count } = await readBoard(content, { name });
    setBoard(first);
    revealBench();
    const turnTo = reporting(async (number) => {
      setBoard((await readBoard(content, { name, index: number - 1 })).board);
    });
    if (count > 1)
      fill(several, field(t("file.which", count), numberInput({ value: 1, min: 1, max: count }, turnTo)));
  });
  const chooser = el("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    if (file) open(file, file.name);
    // Otherwise choosing the same file again, after editing it, would do nothing.
    chooser.value = "";
  });
  const text = el("textarea", { rows: 3, spellcheck: "false", placeholder: "a b . a\n. # b ." });
  const buttons = [
    button(t("file.usePasted"), () => open(text.value, "")),
    button(t("file.choose"), () => chooser.click()),
  ];
  const hint = el("p", { class: "hint" }, t("file.hint"));
  return card(t("file.open"), field(t("file.paste"), text), row(buttons), chooser, several, hint);
}

/** The link is shown in `shared`, which the caller empties when the board changes. */
export function takeAwayCard({ link_base: linkBase }, shared) {
  function share() {
    const link = el("input", { readonly: true, value: linkTo(board(), linkBase ?? location.origin) });
    fill(shared, field(t("file.link"), link));
    link.focus();
    link.select();
  }
  const play = reporting(async () => {
    const { url } = await post("/api/game/boards", { board: board() });
    // Staying on this address keeps the visitor's own cookie.
    const { pathname, search, hash } = new URL(url, location.href);
    location.assign(pathname + search + hash);
  });
  const downloads = FORMATS.map((format) =>
    button(format.toUpperCase(), () => download(format), {
      "aria-label": t("file.downloadAs", format.toUpperCase()),
    }),
  );
  return card(
    t("file.use"),
    row(button(t("file.play"), play, { class: "primary" }), button(t("file.share"), share)),
    shared,
    el("div", { class: "chips" }, el("span", null, t("file.download")), downloads),
  );
}

const download = reporting(async (format) => {
  const file = await (await send("/api/lab/write", { board: board(), format })).blob();
  const href = URL.createObjectURL(file);
  el("a", { href, download: `board.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
