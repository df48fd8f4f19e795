// Starts the game, and switches between its screens.

import { el, fill } from "../common/dom.js";
import { button, closeSheet, iconButton } from "./controls.js";
import { begin, changeOptions } from "./play/round.js";
import { drawPlay } from "./play/screen.js";
import { t } from "./texts/index.js";

const PAGES = {
  chart: () => import("./pages/chart.js"),
  progress: () => import("./pages/progress.js"),
  decks: () => import("./pages/decks.js"),
};

function currentPage() {
  const name = location.hash.slice(1);
  return Object.keys(PAGES).includes(name) ? name : "play";
}

function drawMasthead() {
  const links = ["play", ...Object.keys(PAGES)].map((name) =>
    el("a", { href: `#${name}`, "data-page": name }, t(name)),
  );
  const openSettings = async () => (await import("./pages/settings.js")).openSettings(drawEverything);
  const playByEar = () => changeOptions({ mode: "hiragana-braille", deck: null });
  fill(
    document.getElementById("masthead"),
    button(t("readerMode"), playByEar, { class: "button skip" }),
    el(
      "h1",
      { lang: "zh-Hans" },
      el("img", { src: "/static/common/icon.svg", alt: "" }),
      el("span", {}, "五十音连连看"),
    ),
    el("nav", {}, links),
    iconButton("settings", t("settings"), openSettings, { id: "settings" }),
  );
}

async function drawPage() {
  const name = currentPage();
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.dataset.page === name ? "page" : "false");
  }
  const holder = fill(document.getElementById("page"));
  holder.hidden = name === "play";
  document.getElementById("play").hidden = name !== "play";
  if (name === "play") return;
  const page = el("div", { class: "page" });
  holder.append(page);
  try {
    await ready;
    await (await PAGES[name]()).draw(page);
  } catch (error) {
    fill(
      page,
      el("p", { class: "outcome failed", role: "alert" }, error.status ? error.message : t("unreachable")),
    );
  }
}

function drawEverything() {
  drawMasthead();
  drawPlay();
  drawPage();
}

addEventListener("hashchange", () => {
  closeSheet();
  drawPage();
});
drawMasthead();
drawPlay();
// A link is followed once: a reload goes on with whatever is then in play.
const ready = begin(new URLSearchParams(location.search)).then(() => {
  history.replaceState(null, "", `/${location.hash}`);
});
drawPage();
