import { ask, engineNumber, stopEngineIfIdle } from "./connection";
import { packData } from "./packing";

export interface Progress {
  there: boolean;
  step: number;
  sweeps: number;
}

/** A step that no run reaches, so that seeking it runs to the end. */
export const END = Number.MAX_SAFE_INTEGER;

const SLICE_MS = 40;

let opened = 0;
const live = new Set<Run>();

/** Frees the engine if no model is open in it. */
export function releaseEngine(): void {
  if (live.size === 0) stopEngineIfIdle();
}

/** A model that is open in the engine. */
export class Run {
  private readonly session = ++opened;
  private readonly engine = engineNumber;

  /** Whether the engine that it was open in has gone. */
  get isLost(): boolean {
    return this.engine !== engineNumber;
  }

  static async open(source: string, options: object = {}, manual: number[][] = []): Promise<Run> {
    const run = new Run();
    await run.open(source, options, manual);
    return run;
  }

  /** Other requests may follow at once, since the engine takes them in order. */
  async open(source: string, options: object, manual: number[][]): Promise<void> {
    const { numbers, ...given } = packData(options);
    await ask({ action: "open", session: this.session, source, manual, ...given }, numbers);
    live.add(this);
  }

  ask<Value>(action: string, details: object = {}): Promise<Value> {
    return ask({ action, session: this.session, ...details });
  }

  /** Heads for a step in slices, for as long as `goOn` says so between them. */
  async seek(step: number, goOn = (_: Progress) => true): Promise<Progress> {
    for (;;) {
      const progress = await this.ask<Progress>("seek", { step, milliseconds: SLICE_MS });
      if (progress.there || !goOn(progress)) return progress;
    }
  }

  async close(): Promise<void> {
    live.delete(this);
    if (!this.isLost) await this.ask("close");
  }
}
