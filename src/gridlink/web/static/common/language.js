// Chinese or English: the visitor's own choice if they made one, and otherwise the browser's.

const STORAGE_KEY = "gridlink.language";
const TAGS = { zh: "zh-Hans", en: "en" };

let current = [stored(), ...navigator.languages].map((tag) => tag?.slice(0, 2)).find((code) => code in TAGS);
current = current ?? "en";
document.documentElement.lang = TAGS[current];

/** "zh" or "en". */
export function language() {
  return current;
}

/** Remembers the choice. The caller redraws. */
export function setLanguage(code) {
  current = code;
  document.documentElement.lang = TAGS[code];
  try {
    localStorage.setItem(STORAGE_KEY, code);
  } catch {
    // Storage is switched off, so the choice lasts for this visit.
  }
}

/** Makes t(key, ...values) from { en: {...}, zh: {...} }. An entry is a string or a function of the values. */
export function translator(texts) {
  return (key, ...values) => {
    const text = texts[current][key];
    return typeof text === "function" ? text(...values) : text;
  };
}

function stored() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}
