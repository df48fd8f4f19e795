import { el } from "../../common/dom.js";
import { language, setLanguage } from "../../common/language.js";
import { choice, openSheet } from "../controls.js";
import { ruleByExample } from "../play/example.js";
import { changeOptions, state } from "../play/round.js";
import { t } from "../texts/index.js";

const LANGUAGES = [
  ["zh", el("span", { lang: "zh-Hans" }, "中文")],
  ["en", el("span", { lang: "en" }, "English")],
];

export function openSettings(redraw) {
  function chooseLanguage(code) {
    setLanguage(code);
    redraw();
    openSettings(redraw);
    document.querySelector("[name=language]:checked").focus();
  }

  const chooseTheme = (detail) => dispatchEvent(new CustomEvent("theme", { detail }));
  const chooseSpelling = (romanisation) => changeOptions({ romanisation });
  const spelling = state.game?.options.romanisation;
  openSheet(t("settings"), [
    choice("language", LANGUAGES, language(), chooseLanguage),
    choice("theme", Object.entries(t("themes")), document.documentElement.dataset.themeChoice, chooseTheme),
    choice("romanisation", Object.entries(t("romanisations")), spelling, chooseSpelling),
    el("h3", {}, t("howToPlay")),
    ruleByExample(),
    el("p", { class: "note" }, t("keys")),
    el("p", {}, el("a", { href: "/lab" }, t("lab"))),
    el(
      "p",
      { class: "note" },
      t("credits"),
      " ",
      el("a", { href: "/static/assets/CREDITS.md" }, t("licences")),
    ),
  ]);
}
