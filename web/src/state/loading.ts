import { ask } from "../engine/connection";
import type { Frame, Outline } from "../engine/protocol";
import { END, Run } from "../engine/run";
import type { Drawn, Loaded } from "./shown";

/** Most small runs end in this time, which gives the timeline its length from the start. */
const LOOK_AHEAD_MS = 25;

const NO_RUN: Frame = {
  step: 0,
  sweeps: 0,
  status: "running",
  saddle: false,
  furthest: 0,
  sweepBounds: { previous: 0, next: 0, isAtOne: true },
  end: null,
  logZ: null,
  divergence: null,
  worked: null,
  question: null,
  passes: 0,
  pass: -1,
  manual: [],
  diagnosis: null,
  focus: null,
  beliefs: {},
  heat: null,
  view: null,
};

/** Opens a text in the engine. The caller closes its run. */
export async function load(
  source: string,
  manual: number[][],
  isPractice: boolean,
): Promise<Loaded> {
  const run = await Run.open(source, {}, manual);
  try {
    const [outline] = await Promise.all([
      run.ask<Outline>("outline", { practice: isPractice }),
      isPractice || run.ask("seek", { step: END, milliseconds: LOOK_AHEAD_MS }),
    ]);
    return { source, run, outline, truth: null, isPractice };
  } catch (refusal) {
    run.close();
    throw refusal;
  }
}

/** The graph of a text that can be read but not run, or null. */
export const sketchOf = (source: string): Promise<Drawn | null> =>
  ask<Outline>({ action: "sketch", source }).then(
    (outline) => ({ source, outline, frame: NO_RUN, readiness: null }),
    () => null,
  );
