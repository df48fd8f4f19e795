// Starts the game, and switches between its screens.

import { el, fill } from "../common/dom.js";
import { preference, setPreference } from "../common/preferences.js";
import { explain, loadScreens, pause, useScreens } from "./api.js";
import {
  absorbSecondTap,
  askWhich,
  button,
  closeSheet,
  iconButton,
  notify,
  rescueFocus,
  showKeeping,
  spoken,
  withScreens,
} from "./controls.js";
import { welcome } from "./course/welcome.js";
import { kit } from "./faces.js";
import { fileAddress } from "./files.js";
import { forgetLink, linkIn, routeClassLink } from "./links.js";
import { prepareForOffline } from "./offline.js";
import {
  attempt,
  core,
  hasStrandedRecords,
  listen,
  newRound,
  startCore,
  state,
  whenPlayGoesOn,
} from "./play/round.js";
import { drawPlay, enterPlay } from "./play/screen.js";
import { site, siteName } from "./site.js";
import { keepInSync } from "./syncing.js";
import { loadTexts, t } from "./texts/index.js";

// For the browser's console, and the tests.
export { core } from "./play/round.js";

const PAGES = ["learn", "play", "chart", "progress", "decks"];
// Pages with no tab, and the tab that each is under.
const SIDE_PAGES = new Map([["paper", "chart"], ...(site.hasServer ? [["classes", "learn"]] : [])]);
const WELCOME_MILLISECONDS = 10_000;
// Kept apart from the rounds, so that it can outlive them.
const HAD_ROUNDS = `had rounds in ${siteName}`;

function currentPage() {
  const [name] = location.hash.slice(1).split("/");
  return PAGES.includes(name) || SIDE_PAGES.has(name) ? name : linkIn(location) ? "play" : "learn";
}

function drawMasthead() {
  const links = PAGES.map((name) =>
    el("a", { href: `#${name}`, "data-page": name }, t(name), name === "progress" && spoken()),
  );
  const playByEar = () => newRound({ options: { mode: "hiragana-braille", deck: null } });
  fill(
    document.getElementById("masthead"),
    button(t("readerMode"), playByEar, { class: "button skip" }),
    el(
      "h1",
      { lang: "zh-Hans" },
      el("img", { src: fileAddress("icon.svg"), alt: "" }),
      el("span", {}, "五十音连连看"),
    ),
    el("nav", {}, links),
    iconButton(
      "settings",
      t("settings"),
      () => withScreens((screens) => screens.openSettings(drawEverything)),
      { id: "settings" },
    ),
  );
  markUnsent();
}

function markUnsent() {
  const link = document.querySelector("nav [data-page=progress]");
  const text = hasStrandedRecords() ? `, ${t("unsent", state.sync.unsent)}` : "";
  link.classList.toggle("unsent", text !== "");
  if (link.lastChild.textContent !== text) link.lastChild.textContent = text;
}

async function drawPage() {
  const name = currentPage();
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute(
      "aria-current",
      link.dataset.page === (SIDE_PAGES.get(name) ?? name) ? "page" : "false",
    );
  }
  document.body.dataset.showing = name;
  const holder = fill(document.getElementById("page"));
  holder.hidden = name === "play";
  document.getElementById("play").hidden = name !== "play";
  if (name === "play") return enterPlay();
  const page = el("div", { class: "page", tabindex: -1 });
  document.querySelector("main").scrollTop = 0;
  holder.append(page);
  rescueFocus(() => page.focus());
  try {
    await ready;
    await (name === "learn" ? drawLearn(page) : (await loadScreens())[name](page));
    document.getElementById(location.hash.split("/")[1])?.scrollIntoView();
  } catch (error) {
    // On plain HTTP, a reload with the server away would take the game too.
    fill(page, error.code === "unreachable" ? failure(error, t("tryAgain"), drawPage) : failure(error));
  }
}

async function drawLearn(page) {
  const [, part] = location.hash.split("/");
  const plan = await core().plan();
  if (part || !plan.isNew || plan.canResume || state.hasClasses)
    return (await loadScreens()).drawHome(kit, page, part);
  fill(page, welcome(kit, plan));
  listen((event) => event === "received" && drawPage(), page);
}

function drawEverything() {
  drawMasthead();
  drawPlay();
  drawPage();
}

async function follow(link) {
  let mayWorkLater = false;
  const outcome = await attempt((game) =>
    game.open(link).catch((error) => {
      mayWorkLater = error.code === "unreachable";
      throw error;
    }),
  );
  if (!mayWorkLater) forgetLink();
  if (outcome !== "ask") return;
  askWhich(t("openLink"), t("openLinkNote"), [
    [t("leaveRound"), () => attempt((game) => game.open(link, { leave: true })), { id: "leave-round" }],
    [t("keepRound")],
  ]);
}

async function start() {
  if (typeof WebAssembly !== "object") throw new Error(t("noWebAssembly"));
  const stored = await startCore();
  const link = linkIn(location);
  if (stored === "refused") notify(t("storageRefused"));
  else if (stored === "nothing" && preference(HAD_ROUNDS)) tellOfWipe();
  await (link ? follow(link) : attempt((game) => game.begin()));
  // Not before the board is painted.
  requestAnimationFrame(() => setTimeout(carryOn, 0, stored));
}

async function carryOn(stored) {
  // On plain HTTP, only what the page has loaded outlives the host.
  const parts = () => Promise.all([loadScreens(), loadTexts("en"), loadTexts("zh"), loadFonts()]);
  pastTheWelcome().then(() => prepareForOffline(parts, offerUpdate));
  const learners = await core().learners();
  if (learners.length > 1) {
    const present = learners.find((learner) => learner.current);
    await withScreens(({ learnerName, openLearners }) =>
      whenPlayGoesOn(
        notify(t("playingAs", learnerName(present, learners)), [t("switchLearner"), openLearners]),
      ),
    );
  }
  if (site.hasServer) await keepInSync(core());
  // Only Safari has `standalone`, and only there has the home screen's app a storage of its own.
  if (navigator.standalone && stored === "nothing" && !state.rounds) {
    notify(t(site.hasServer ? "freshAppWithServer" : "freshApp"), [t("progress"), showKeeping]);
  }
}

/** The system's font stands in for a part that fails. */
function loadFonts() {
  return Promise.allSettled([...document.fonts].map((part) => part.load()));
}

/** On a slow line, fetching all the rest would hold up a newcomer's first cards and their sounds. */
async function pastTheWelcome() {
  const giveUp = performance.now() + WELCOME_MILLISECONDS;
  const isAtTheStart = () =>
    !state.rounds &&
    !state.hasClasses &&
    document.querySelector('.welcome, [data-showing="play"] .taught, .page:empty');
  while (isAtTheStart() && performance.now() < giveUp) await pause(200);
}

function tellOfWipe() {
  setPreference(HAD_ROUNDS, false);
  notify(t(site.hasServer ? "wipedWithServer" : "wiped"), [t("progress"), showKeeping]);
}

function offerUpdate() {
  notify(t("updateReady"), [t("reload"), () => location.reload()]);
}

let learner;
listen((event) => {
  if (event === "wiped") tellOfWipe();
  if (event !== "changed") return;
  markUnsent();
  if (state.rounds > 0 && !preference(HAD_ROUNDS)) setPreference(HAD_ROUNDS, true);
  if (learner && learner !== state.learner.id) drawPage();
  learner = state.learner.id;
});

function failure(error, remedy = t("reload"), apply = () => location.reload()) {
  const why = el("p", { class: "outcome failed", role: "alert" }, explain(error));
  return el("div", { class: "failure" }, why, button(remedy, apply));
}

function navigate() {
  const link = linkIn({ search: "", hash: location.hash });
  closeSheet();
  absorbSecondTap();
  drawPage();
  if (link) ready.then(() => follow(link));
}

let ready;
useScreens(() => import("./screens.js"));
routeClassLink();
loadTexts().then(() => {
  document.getElementById("unstarted").remove();
  addEventListener("hashchange", navigate);
  drawMasthead();
  document.getElementById("play").hidden = currentPage() !== "play";
  drawPlay();
  ready = start();
  ready.catch((error) => {
    fill(document.getElementById("stage"), failure(error));
    fill(document.getElementById("message"));
  });
  drawPage();
}, reportError);
