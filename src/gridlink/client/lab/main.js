// The lab's frame: header, tabs and the first board. A tab gives { chooser, stage, player, options },
// `refresh()` to draw it, and perhaps `leave()`. One that does not show the shared board sets `hasOwnBoard`.

import { el, fill } from "../common/dom.js";
import { language, setLanguage } from "../common/language.js";
import { readBoard, request } from "./api.js";
import { boardTab } from "./board-tab.js";
import { button, keepingFocus, revealBench } from "./controls.js";
import { SAMPLE } from "./examples.js";
import { linkTab } from "./link-tab.js";
import { clearNotice, onReport, report } from "./notice.js";
import { pickTab } from "./pick-tab.js";
import { isShareLink, sharedText } from "./sharing.js";
import { solveTab } from "./solve-tab.js";
import { t } from "./texts.js";
import { board, onBoardChange, redo, restoreBoard, setBoard, showExample, undo } from "./workpiece.js";

const TABS = new Map(Object.entries({ board: boardTab, link: linkTab, pick: pickTab, solve: solveTab }));

const TYPED_IN = 'input:not([type="range"], [type="checkbox"]), select, textarea';

let setup = null;
let tab = null;

function render() {
  const name = TABS.has(location.hash.slice(1)) ? location.hash.slice(1) : "board";
  tab?.player?.pause();
  tab?.leave?.();
  tab = null;
  if (name === "board") showExample(null);
  tab = TABS.get(name)(setup);
  document.title = `${t(`tab.${name}`)} · ${t("title")}`;
  const header = document.querySelector("header");
  keepingFocus(header, () => fill(header, headerParts(name)));
  fill(
    document.getElementById("tab"),
    el(
      "div",
      { class: "lead" },
      el("h2", null, t(`heading.${name}`)),
      el("p", null, t(`lead.${name}`)),
      tab.chooser,
    ),
    el(
      "div",
      { class: tab.player ? "bench played" : "bench" },
      el("div", { class: tab.player ? "stage" : "stage editor" }, tab.stage),
      tab.player?.element,
    ),
    el("div", { class: "cards options" }, tab.options),
  );
  tab.refresh();
}

function headerParts(current) {
  const other = language() === "zh" ? "en" : "zh";
  function switchLanguage() {
    setLanguage(other);
    render();
  }
  const tabLink = (name) =>
    el("a", { href: `#${name}`, "aria-current": name === current && "page" }, t(`tab.${name}`));
  return [
    el("h1", null, el("img", { src: "/static/common/icon.svg", alt: "" }), t("title")),
    el("nav", { "aria-label": t("title") }, [...TABS.keys()].map(tabLink)),
    el(
      "div",
      { class: "away" },
      el("a", { href: "/" }, t("game")),
      button({ en: "English", zh: "中文" }[other], switchLanguage, { lang: other }),
    ),
  ];
}

async function openSharedBoard() {
  const { hash } = location;
  history.replaceState(null, "", "#board");
  let text;
  try {
    text = sharedText(hash);
  } catch {
    throw new Error(t("brokenLink"));
  }
  setBoard((await readBoard(text)).board);
}

async function followAddress() {
  clearNotice();
  if (isShareLink(location.hash)) await openSharedBoard().catch(report);
  if (!board()) setBoard((await readBoard(JSON.stringify(SAMPLE))).board);
  render();
}

function press(event) {
  if (event.defaultPrevented || event.altKey || event.target.matches(TYPED_IN)) return;
  if (!(event.ctrlKey || event.metaKey)) tab?.player?.press(event);
  else if (event.key.toLowerCase() === "z" && !tab?.hasOwnBoard) (event.shiftKey ? redo : undo)();
}

/** On a small screen, the result of a button may be out of sight. */
function revealBoard(event) {
  if (!tab?.player || !event.target.closest(".lead button, .bench button, .moves button")) return;
  revealBench();
}

async function start() {
  setup = await (await request("/api/lab/setup")).json();
  restoreBoard();
  onBoardChange(() => tab?.refresh());
  onReport(() => tab?.player?.count === 0 && tab.player.say(t("failed")));
  addEventListener("hashchange", () => followAddress().catch(report));
  addEventListener("keydown", press);
  addEventListener("click", revealBoard, { capture: true });
  await followAddress();
}

start().catch(report);
