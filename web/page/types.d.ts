// The shapes of the engine's answers, of what is stored, and of a mode.
// A cell is its index in reading order, and a digit is a place among the puzzle's symbols.

export interface Picture {
  svg: string;
  /** Left, top, width and height: of the grid in the picture, and of the free part of a cell. */
  frame: number[];
  writing: number[];
}

export interface Written {
  entries: (number | null)[];
  marks: number[][];
}

export interface Puzzle {
  text: string;
  title: string;
  symbols: string[];
  givens: (number | null)[];
  marks: number[][];
  labels: string[];
  instructions: string[];
  picture: Picture;
  warnings: string[];
  attempt: Written | null;
}

export interface Input {
  name: string;
  kind: "text" | "optional" | "value" | "choice" | "flag";
  choices: string[];
  example: string;
}

export interface Tool {
  keyword: string;
  name: string;
  meaning: string;
  gesture: "whole" | "cell" | "pair" | "cells" | "lists" | "outside";
  gathers: boolean;
  compact: boolean;
  inputs: Input[];
}

export interface Catalogue {
  kinds: { name: string; sizes: number[]; usual: number; tool: string }[];
  levels: string[];
  variants: string[];
  formats: string[];
  tools: Tool[];
}

export interface Sketch {
  tool: string;
  lists: number[][];
  inputs: Record<string, string>;
}

export interface Clue extends Sketch {
  name: string;
  cells: number[];
}

export interface Draft {
  puzzle: Puzzle;
  clues: Clue[];
  flags: string[];
}

export interface Hint {
  /** A picture has the candidates of its `cells` alone. */
  stages: { text: string; picture: (Picture & { cells: number[] }) | null }[];
  cells: number[];
  isAlarm: boolean;
  reached: Written | null;
  fillsCell: boolean;
}

export interface Edit {
  text: string;
  note: string;
}

export interface Answers {
  catalogue: Catalogue;
  generate: Puzzle;
  read: Puzzle;
  blank: Puzzle;
  links: { ours: string; sudokupad: string; obstacle: string };
  judge: { conflicts: number[]; isFull: boolean; isSolved: boolean };
  check: { lines: string[]; cells: number[]; isAlarm: boolean };
  pencil: number[][];
  solve: Written & { isUnique: boolean };
  hint: Hint;
  explain: { count: number; omissions: string[] };
  step: { sentence: string; name: string; picture: Picture };
  draft: Draft;
  draw: Edit;
  remove: Edit;
  rename: Edit;
  verdict: "none" | "unique" | "several" | "unknown";
  diagnose: {
    text: string;
    cells: number[];
    isAlarm: boolean;
    repairs: { label: string; text: string }[];
  };
  candidates: { marks: number[][]; isComplete: boolean };
  estimate: string;
  redundant: { clues: number[]; isComplete: boolean };
}

/** What a player has put in one cell. */
export interface Content {
  value?: number;
  /** Whether Solve wrote the value. */
  isRevealed?: boolean;
  centre?: number[];
  corner?: number[];
  colours?: number[];
}

export type Layer = "value" | "corner" | "centre" | "colours";

/** A game changes only its cells, and a draft only its text. */
export interface State {
  text: string;
  [cell: number]: Content;
}

/** The parts of a state that a move changes. */
export type Change = { text?: string; [cell: number]: Content };

export interface Saved {
  version: 2;
  mode: "playing" | "editing";
  title: string;
  /** The kind of puzzle that a draft was begun as, or nothing. */
  kind: string;
  isSolved: boolean;
  /** The time of the last change, in milliseconds since 1970. */
  changed: number;
  state: State;
  /** The changes that undo and that redo, each with the next one last. */
  past: Change[];
  future: Change[];
}

/** What the pointer and the keys do to the grid. */
export interface GridInput {
  /** A tap, or the start of a drag. With Shift or Ctrl it adds to what is selected. */
  press(cell: number, isAdding: boolean): void;
  drag(cell: number): void;
  release(): unknown;
  /** A tap beside the grid, with the first two cells inwards from there. */
  margin?(cells: number[]): unknown;
  /** An arrow key leads to the cell. */
  arrow(cell: number, isAdding: boolean): void;
  /** Returns whether the key was a value, or the start of one. */
  type(event: KeyboardEvent): boolean;
}

/** The page is in one mode at a time, and each owns all the state of its job. */
export interface Mode {
  name: "playing" | "explaining" | "editing";
  enter(): unknown;
  leave(): void;
  /** What each `data-command` does, given its `data-argument`. */
  commands: Record<string, (argument: string) => unknown>;
  /** Called before each command, which it stops by returning false. */
  allows?(command: string): boolean;
  grid?: GridInput;
}

/** The ways from one mode to another. */
export interface Routes {
  show(mode: Mode): Promise<void>;
  play(puzzle: Puzzle): Promise<void>;
  edit(text: string): Promise<void>;
}
