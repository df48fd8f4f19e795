import type { ClassView } from "../../core/classes/classes.js";
import type { Language, Learner, Pair, PairsView, Room } from "../../core/game.js";
import type { Cell } from "../../engine/gridlink.js";
import type { Kit } from "../kit.js";

/** Draws a class as it is after a change. */
export type Show = (view: ClassView) => void;

export interface BoardView {
  element: HTMLElement;
  resize(): void;
  draw(position: PairsView, marks: { selected: number | null; hinted: number[] }): void;
  focus(): void;
  showMatch(pair: Pair, line: Cell[]): void;
  showRefusal(pair: Pair): void;
}

/** What classes and paper need beyond the first board's kit. */
export interface TeachingKit extends Kit {
  BoardView: new (
    onTap: (tile: number) => unknown,
    source: { game: PairsView },
    room: () => Room,
  ) => BoardView;
  /** The part of an element that a board's cells may fill. */
  roomIn(stage: HTMLElement): Room;
  chip(label: unknown, input: Record<string, unknown>): HTMLElement;
  group(name: string, legend: string, ...children: unknown[]): HTMLElement;
  copyable(label: string, value: string): HTMLElement[];
  explain(error: unknown): string;
  language(): Language;
  offerMerge(previous: Learner, then: () => void): Promise<void>;
}
