import type { Readiness } from "../engine/editing";
import type { Frame, Outline, Truth } from "../engine/protocol";
import type { Run } from "../engine/run";

/** A graph as it is drawn. Its parts always belong together. */
export interface Drawn {
  source: string;
  outline: Outline;
  frame: Frame;
  /** Set while steps are being chosen by hand. */
  readiness: Readiness | null;
}

/** A model that is open in the engine. */
export interface Loaded {
  source: string;
  outline: Outline;
  run: Run;
  /** Null until it has been found, and in practice. */
  truth: Truth | null;
  /** Whether it was opened for practice, with nothing known of the steps ahead. */
  isPractice: boolean;
  /** Whether the whole run took only a moment. */
  isShort: boolean;
}

/** An open model at one step. */
export interface Shown extends Drawn, Loaded {
  /** The view that is open, which `frame.view` may have nothing for. */
  view: string;
}

/** A factor, a variable, or the edge between them. The absent one is -1. */
export interface Link {
  factor: number;
  variable: number;
  /** For what the pointer is on: whether that is part of the graph. */
  inGraph?: boolean;
}

/** What the user has chosen to look at. For a variable or a pass, -1 is no choice. */
export interface Attention {
  view: string;
  firstRow: number;
  variable: number;
  pass: number;
}

export const NO_CHOICE = { firstRow: 0, variable: -1, pass: -1 };

/** The tabs under the graph. Comparing methods runs each to its end, so practice leaves it out. */
export const viewsOf = ({ outline, isPractice }: Loaded): string[] =>
  isPractice ? outline.views : [...outline.views, "compare"];
