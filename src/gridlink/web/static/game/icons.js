import { svg } from "../common/dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const PATHS = {
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.7 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  watch: "M7 5v14l12-7z",
  stop: "M6 6h12v12H6z",
  deal: "M12 5v14M5 12h14",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  close: "M6 6l12 12M18 6 6 18",
  open: "m7 10 5 5 5-5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  daily: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
