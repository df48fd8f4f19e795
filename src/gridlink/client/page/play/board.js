// Draws the tiles, and the lines that join them. Animation is only ever decoration on top.

import { el, fill, setAttributes, svg } from "../../common/dom.js";
import { geometryOf } from "../../common/geometry.js";
import { spoken } from "../controls.js";
import { faceElement } from "../faces.js";
import { sentences, t } from "../texts/index.js";
import { fitFaces } from "./fitting.js";
import { roomForBoard } from "./geometry.js";
import { nearestTile, tileAfterKey } from "./keyboard.js";
import { cardOf, faceOf, sideOf, state } from "./round.js";

const EFFECT_MILLISECONDS = 900;
const WALL = -1;
const STONE = -2;
const WORD_SCRIPTS = ["romaji", "front", "back"];
const LARGEST_WORD = 28;
const SMALLEST_MARKED = 36;
const GOLDEN_ANGLE = 137.5;

export class BoardView {
  /** A view of the round that is in `source` now. */
  constructor(onTap, source = state, room = roomForBoard) {
    this.source = source;
    this.room = room;
    this.buttons = new Map();
    this.places = new Map();
    this.current = null; // the one tile that Tab stops at
    this.drawn = [];
    this.onTap = onTap;
    // In a lesson or a race of one script, a beginner would take the mark for a reading.
    const { task, cards } = this.source.game;
    this.marksScripts =
      (source === state && !task) || cards[0].faces.every((face) => face.script.endsWith("ana"));
    this.walls = el("div");
    this.stones = new Map(); // element by "row,col"
    this.effects = el("div", { class: "effects", "aria-hidden": "true" });
    this.element = el(
      "div",
      {
        class: "board",
        role: "application",
        onkeydown: (event) => this.key(event),
      },
      this.walls,
      this.effects,
    );
  }

  /** Call this before the first `draw`, and when the room changes. */
  resize() {
    this.geometry = geometryOf(this.source.game, this.room());
    const { width, height, boardWidth, boardHeight } = this.geometry;
    const style = { "--cell-width": `${width}px`, "--cell-height": `${height}px` };
    style["--cell"] = `${Math.min(width, height)}px`;
    setAttributes(this.element, {
      style: { ...style, width: `${boardWidth}px`, height: `${boardHeight}px` },
    });
    this.element.classList.toggle("tiny", Math.min(width, height) < SMALLEST_MARKED);
    const walls = cellsOf(this.source.game.layout).filter(([tile]) => tile === WALL);
    fill(
      this.walls,
      walls.map(([, cell]) => this.place(el("div", { class: "wall" }), cell)),
    );
    this.fit([...this.buttons.values()]);
  }

  draw(position, { selected, hinted }) {
    const picture = () => [position, this.geometry, this.current, selected, String(hinted)];
    if (picture().every((part, index) => part === this.drawn[index])) return;
    const { layout, under = [], frozen = [] } = position;
    const cells = new Map(cellsOf(layout).filter(([tile]) => tile > 0));
    const hadFocus = this.element.contains(document.activeElement);
    const lastPlace = this.places.get(this.current) ?? [0, 0];
    this.places = cells;
    if (!cells.has(this.current)) this.current = nearestTile(lastPlace, this.places);
    const added = this.keepOnly(cells);
    for (const [tile, cell] of cells) {
      const button = this.place(this.buttons.get(tile), cell);
      const [row, col] = cell;
      const [isIced, height] = [
        frozen.includes(tile),
        1 + under.filter((layer) => layer[row][col] > 0).length,
      ];
      const place = t("tileAt", t(faceOf(tile, this.source).script), row + 1, col + 1);
      const description = [
        "",
        place,
        ...(isIced ? [t("iced")] : []),
        ...(height > 1 ? [t("stacked", height)] : []),
      ].join(", ");
      setAttributes(button.firstChild, { "data-iced": isIced, "data-height": height > 1 && height });
      if (button.lastChild.textContent !== description) button.lastChild.textContent = description;
      setAttributes(button, {
        "aria-pressed": String(tile === selected),
        tabindex: tile === this.current ? 0 : -1,
      });
      button.classList.toggle("hinted", hinted.includes(tile));
    }
    this.drawStones(cellsOf(layout).flatMap(([tile, cell]) => (tile === STONE ? [cell] : [])));
    setAttributes(this.element, { "data-gravity": this.source.game.gravity });
    this.drawn = picture();
    // Last, so that the layout which this forces also serves the next frame.
    this.fit(added);
    if (hadFocus) this.focus();
  }

  /** Stones have no numbers, so one that has moved is drawn as the first of those that left their cells. */
  drawStones(cells) {
    const moved = [...this.stones].filter(([key]) => !cells.some((cell) => String(cell) === key));
    const stoneAt = (cell) =>
      this.stones.get(String(cell)) ??
      moved.shift()?.[1] ??
      this.element.insertBefore(
        el("div", { class: "stone-cell" }, el("span", { class: "stone" })),
        this.effects,
      );
    this.stones = new Map(cells.map((cell) => [String(cell), this.place(stoneAt(cell), cell)]));
    for (const [, stone] of moved) stone.remove();
    const places = cells.map(([row, col]) => t("place", row + 1, col + 1)).join(";");
    setAttributes(this.element, {
      "aria-label": sentences([t("boardHelp"), places && t("stonesAt", places)]),
    });
  }

  focus() {
    this.buttons.get(this.current)?.focus({ preventScroll: true });
  }

  placeOf(tile) {
    return this.places.get(tile)?.map((index) => index + 1);
  }

  /** Call this while the pair is still drawn. */
  showMatch(pair, line) {
    const points = line.map(this.geometry.centre);
    const stroke = { points: points.join(" "), pathLength: 1 };
    const ghosts = pair.filter((tile) => this.buttons.has(tile)).map((tile) => this.ghostOf(tile));
    const { reading } = cardOf(pair[0], this.source);
    const [x, y] = points[points.length - 1];
    const style = { left: `${x}px`, top: `${y + this.geometry.height * 0.42}px` };
    const effect = el(
      "div",
      {},
      svg("svg", { class: "line" }, svg("polyline", { class: "halo", ...stroke }), svg("polyline", stroke)),
      ghosts,
      reading && el("span", { class: "reading", style }, reading),
    );
    this.effects.append(effect);
    setTimeout(() => effect.remove(), EFFECT_MILLISECONDS);
  }

  showRefusal(pair) {
    for (const button of pair.map((tile) => this.buttons.get(tile)).filter(Boolean)) {
      button.classList.add("refused");
      setTimeout(() => button.classList.remove("refused"), EFFECT_MILLISECONDS / 2);
    }
  }

  keepOnly(cells) {
    for (const [tile, button] of this.buttons) {
      if (cells.has(tile)) continue;
      button.remove();
      this.buttons.delete(tile);
    }
    const added = [...cells].filter(([tile]) => !this.buttons.has(tile));
    return added.map(([tile, cell]) => this.add(tile, cell));
  }

  add(tile, cell) {
    const face = faceOf(tile, this.source);
    // The tap is answered at once, but a pair goes only when its move is stored.
    const onclick = async () => {
      this.current = tile;
      button.classList.toggle("waiting", !this.source.game.frozen.includes(tile));
      await this.onTap(tile);
      button.classList.remove("waiting");
    };
    const mark = this.marksScripts && t("marks")[face.script];
    const style = { "--hue": Math.round(this.source.game.tiles[tile - 1][0] * GOLDEN_ANGLE) };
    const button = el(
      "button",
      { type: "button", class: "tile", "data-tile": tile, onclick },
      el(
        "span",
        {
          class: "slab",
          "data-script": face.script,
          "data-side": sideOf(tile, this.source),
          "data-marked": Boolean(mark),
          style,
        },
        el("span", { class: "room" }, faceElement(face)),
        mark && el("span", { class: "mark", "aria-hidden": "true", "data-mark": mark }),
      ),
      spoken(),
    );
    this.buttons.set(tile, button);
    this.element.insertBefore(this.place(button, cell), this.effects);
    return button;
  }

  fit(buttons) {
    const { width, height } = this.geometry;
    const largest = Math.min(width, height, 96) * 0.56;
    const isWord = (button) => WORD_SCRIPTS.includes(button.firstChild.dataset.script);
    const sizeOf = (button) => (isWord(button) ? Math.min(largest * 0.8, LARGEST_WORD) : largest);
    fitFaces(buttons.map((button) => [button.querySelector(".face"), sizeOf(button)]));
  }

  place(element, cell) {
    const [x, y] = this.geometry.centre(cell);
    element.style.transform = `translate(${x - this.geometry.width / 2}px, ${y - this.geometry.height / 2}px)`;
    return element;
  }

  ghostOf(tile) {
    const button = this.buttons.get(tile);
    return el(
      "div",
      { class: "ghost", style: { transform: button.style.transform } },
      button.firstChild.cloneNode(true),
    );
  }

  key(event) {
    const from = Number(event.target.dataset.tile);
    const next = this.places.has(from) && !event.altKey && tileAfterKey(event.key, from, this.places);
    if (!next) return;
    event.preventDefault();
    this.buttons.get(this.current)?.setAttribute("tabindex", -1);
    this.current = next;
    setAttributes(this.buttons.get(next), { tabindex: 0 }).focus();
  }
}

function cellsOf(layout) {
  return layout.flatMap((line, row) => line.map((tile, col) => [tile, [row, col]]));
}
