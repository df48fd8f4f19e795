// Chinese or English: the visitor's own choice if they made one, and otherwise the browser's.

import { preference, setPreference } from "./preferences.js";

const TAGS = { zh: "zh-Hans", en: "en" };

const wanted = [preference("language"), ...navigator.languages].map((tag) => tag?.slice(0, 2));
let current = wanted.find((code) => code in TAGS) ?? "en";
document.documentElement.lang = TAGS[current];

/** "zh" or "en". */
export function language() {
  return current;
}

/** Remembers the choice. The caller redraws. */
export function setLanguage(code) {
  current = code;
  document.documentElement.lang = TAGS[code];
  setPreference("language", code);
}

/** Makes t(key, ...values) from { en: {...}, zh: {...} }. An entry is a string or a function of the values. */
export function translator(texts) {
  return (key, ...values) => {
    const text = texts[current][key];
    return typeof text === "function" ? text(...values) : text;
  };
}
