// Counts the seconds of a round while the board is in view.

export function everySecond(tick) {
  setInterval(() => {
    if (!document.hidden && !document.querySelector("#play[hidden], dialog, .summary")) tick();
  }, 1000);
}
