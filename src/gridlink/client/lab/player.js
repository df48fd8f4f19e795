// Play, pause, step and speed for a list of frames, under the sentence that tells the current one.

import { el, fill, setAttributes, svg } from "../common/dom.js";
import { select } from "../common/fields.js";
import { button } from "./controls.js";
import { t } from "./texts.js";

const SPEEDS = [0.5, 1, 2, 4, 16];
const ICONS = {
  first: "M6 5h2v14H6zM19 5v14L9 12z",
  back: "M15.5 4 17 5.5 10.5 12l6.5 6.5-1.5 1.5-8-8z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  forward: "M8.5 4 7 5.5l6.5 6.5L7 18.5 8.5 20l8-8z",
  last: "M16 5h2v14h-2zM5 5v14l10-7z",
};
let speed = 1;

export class Player {
  /** `showFrame(index, previousIndex)` draws a frame and returns its sentence. */
  constructor(showFrame, millisecondsPerFrame) {
    Object.assign(this, { showFrame, millisecondsPerFrame, count: 0, index: 0, timer: null });
    this.sentence = el("p", { class: "sentence", "aria-live": "polite" });
    this.counter = el("span", { class: "counter" });
    this.slider = el("input", { type: "range", min: 0, "aria-label": t("step") });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.playButton = button(null, () => this.toggle(), { class: "icon primary" });
    const speeds = select(
      SPEEDS.map((each) => [each, `${each}×`]),
      speed,
      (chosen) => {
        speed = chosen;
      },
      { "aria-label": t("speed") },
    );
    const stepper = (name, target) =>
      withIcon(
        button(null, () => this.go(target()), { class: "icon" }),
        name,
      );
    this.controls = el(
      "fieldset",
      { class: "transport", "aria-label": t("playback") },
      stepper("first", () => 0),
      stepper("back", () => this.index - 1),
      this.playButton,
      stepper("forward", () => this.index + 1),
      stepper("last", () => this.count - 1),
      speeds,
      el("div", { class: "track" }, this.slider, this.counter),
    );
    this.element = el("div", { class: "player" }, this.sentence, this.controls);
    this.say("");
  }

  load(count, index = 0) {
    this.count = count;
    this.index = index;
    this.slider.max = count - 1;
    this.controls.disabled = count < 2;
    this.go(index);
  }

  /** A sentence with nothing to step through. */
  say(sentence) {
    this.pause();
    this.count = 0;
    this.controls.disabled = true;
    this.slider.value = 0;
    fill(this.counter);
    fill(this.sentence, sentence);
  }

  go(index) {
    this.pause();
    if (this.count) this.show(Math.max(0, Math.min(this.count - 1, index)));
  }

  toggle() {
    if (this.timer) this.pause();
    else if (this.count > 1) this.advance(this.index === this.count - 1 ? 0 : this.index + 1);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    withIcon(this.playButton, "play");
  }

  /** Shortcuts, for keys that no control has taken. */
  press(event) {
    const actions = {
      ArrowLeft: () => this.go(this.index - 1),
      ArrowRight: () => this.go(this.index + 1),
    };
    // The slider steps by itself.
    if (event.key.toLowerCase() === "k") this.toggle();
    else if (event.target !== this.slider) actions[event.key]?.();
  }

  advance(index) {
    this.show(index);
    if (index === this.count - 1) return this.pause();
    if (!this.timer) withIcon(this.playButton, "pause");
    this.timer = setTimeout(() => this.advance(this.index + 1), this.millisecondsPerFrame / speed);
  }

  show(index) {
    const previous = this.index;
    this.index = index;
    this.slider.value = index;
    fill(this.counter, `${index} / ${this.count - 1}`);
    fill(this.sentence, this.showFrame(index, previous));
  }
}

function withIcon(control, name) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
  return fill(setAttributes(control, { "aria-label": t(name), title: t(name) }), icon);
}
