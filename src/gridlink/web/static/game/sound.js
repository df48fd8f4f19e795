// One element plays every clip: once a tap has started it, iOS lets it play without another.

const player = new Audio();

export function say(clip) {
  if (!clip) return;
  player.src = `/static/assets/clips/${clip}.mp3`;
  // A clip cut short by the next one is no fault.
  player.play().catch(() => {});
}
