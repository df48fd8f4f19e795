import { language } from "../../common/language.js";
import { GRAVITIES } from "../../common/wording.js";
import { format } from "./format.js";

const FETCHERS = {
  en: () => import("./first-en.js"),
  zh: () => import("./first-zh.js"),
};
const texts = { en: { gravities: GRAVITIES.en }, zh: { gravities: GRAVITIES.zh } };

/** Call this before `t` is used in that language. The rest of its texts come with the other screens. */
export async function loadTexts(code = language()) {
  addTexts(code, (await FETCHERS[code]()).texts);
}

export function addTexts(code, more) {
  Object.assign(texts[code], more);
}

/** A text with its values put in, or a table. "offers.review" is an entry of a table. */
export function t(key, ...values) {
  const text = key.split(".").reduce((table, name) => table[name], texts[language()]);
  return typeof text === "string" ? format(text, values) : text;
}

export function sentences(all) {
  return all.filter(Boolean).join(t("sentenceGap"));
}
