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
  clear: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  star: "m12 2.5 2.9 6 6.6 .9-4.8 4.6 1.2 6.5-5.9-3.1-5.9 3.1 1.2-6.5-4.8-4.6 6.6-.9z",
  flame:
    "M12 2.500c1 4 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2.5 1.2-4 2.3-5 .3 1.5 1 2 1.7 2.3C9.2 8 10 5 12 2.5z",
  done: "m5 12.5 4.5 4.5L19 7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  unlock: "M6 11h12v9H6zM8.5 11V7a3.5 3.5 0 0 1 6.8-1",
  lesson: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  review: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
  practice: "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0",
  help: "M5 9.5h14M5 14.5h14M15 4 9 20",
  pair: "M3 13h7v7H3zM14 13h7v7h-7zM6.5 13V5h11v8",
  cards: "M8 7h12v14H8zM4 17V3h12",
  trail: "M7 5h12v7H5v7h12M5 3a2 2 0 1 0 .01 0M19 17a2 2 0 1 0 .01 0",
  shape: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  ice: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4l2.5 2.5L14.5 4M9.5 20l2.5-2.5 2.5 2.500",
  layers: "m12 4 9 5-9 5-9-5zM3 14l9 5 9-5",
  stones: "m3 17 2-8 7-4 7 4 2 8-5 3H7z",
  gravity: "M12 3v13M7 11l5 5 5-5M5 20h14",
  gravities: "M19 4v11H5M10 10l-5 5 5 5",
  down: "M12 4v16M6 14l6 6 6-6",
  up: "M12 20V4M6 10l6-6 6 6",
  left: "M20 12H4M10 6l-6 6 6 6",
  right: "M4 12h16M14 6l6 6-6 6",
  slide: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  still: "M6 12h12",
  daily: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
