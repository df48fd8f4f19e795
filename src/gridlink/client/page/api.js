// What the page asks of the server by itself, and the words for whatever goes wrong.

import { el } from "../common/dom.js";
import { explained } from "../common/round-words.js";
import { GameError } from "../core/errors.js";
import { fileAddress } from "./files.js";
import { t } from "./texts/index.js";
import { transport } from "./transport.js";

const TOO_LARGE = 413; // also sent without JSON, by a proxy

let importScreens;
let screensStyled;

/** The entry names screens.js, which is built on this file. */
export function useScreens(importer) {
  importScreens = importer;
}

/** Gives what screens.js exports, once its styles are here too. */
export async function loadScreens() {
  screensStyled ??= new Promise((onload, onerror) =>
    document.head.append(
      el("link", { rel: "stylesheet", href: fileAddress("screens.css"), onload, onerror }),
    ),
  );
  try {
    return (await Promise.all([importScreens(), screensStyled]))[0];
  } catch {
    screensStyled = undefined;
    throw new GameError("cannot_load", {}, "the game's other screens could not be loaded");
  }
}

/** Posts a Blob as the learner with this recovery code. */
export async function upload(path, body, code) {
  const answer = await transport({ path, code, body }).catch(() => ({}));
  if (answer.status === 200 && answer.body) return answer.body;
  if (answer.body?.code) throw Object.assign(new Error(answer.body.detail), answer.body);
  throw new Error(t(answer.status === TOO_LARGE ? "tooLarge" : "unreachable"));
}

export const explain = (error) => explained(t, error);

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
