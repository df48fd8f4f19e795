// One element plays every clip: once a tap has loaded it, iOS lets it play without another.

import { preference } from "../common/preferences.js";
import { notify } from "./controls.js";
import { fileAddress } from "./files.js";
import { t } from "./texts/index.js";
import { wordClipAddress } from "./words/clips.js";
import { speak } from "./words/speech.js";

const player = new Audio();
addEventListener("click", () => player.load(), { once: true, capture: true });
let latest;
let hasMissedWord = false;

/** Plays the clip. A word that has none, or whose clip cannot be had, is left to a Japanese voice. */
export async function say(sound, complain = tellOfSilence) {
  const { clip, speech } = sound;
  if (!clip) return speak(speech);
  const isWord = clip.startsWith("word-");
  latest = sound;
  try {
    const address = isWord ? await wordClipAddress(clip) : fileAddress(`${clip}.mp3`);
    if (latest !== sound) return;
    player.src = address;
    await player.play();
  } catch (error) {
    // A clip cut short by the next one is no fault, nor is one that comes before any tap.
    if (["AbortError", "NotAllowedError"].includes(error.name) || speak(speech)) return;
    complain(isWord ? "noWordSound" : "noSound");
  }
}

export function sayUnasked(sound) {
  if (preference("muted")) return;
  const complain = (why) => {
    if (why === "noSound" || !hasMissedWord) tellOfSilence(why);
    hasMissedWord ||= why === "noWordSound";
  };
  // Starting a sound is slow enough to cost a phone a frame.
  requestAnimationFrame(() => setTimeout(say, 0, sound, complain));
}

/** An open sheet covers the banner. */
function tellOfSilence(why) {
  const line = document.querySelector("dialog .silence");
  if (line) line.textContent = t(why);
  else notify(t(why));
}
