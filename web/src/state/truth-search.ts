import { signal } from "@preact/signals";
import { askAside } from "../engine/aside";
import type { Truth } from "../engine/protocol";
import type { Loaded } from "./shown";

/** A truth that takes longer than this is not waited for while the text is changing. */
const QUICK_MS = 8;
/** It is sought again only once the text has rested this long. */
const REST_MS = 300;

/** Finds each model's truth without holding up its steps. A slow one is found in a second worker. */
export class TruthSearch {
  readonly isUnderWay = signal(false);
  private wasQuick = false;
  private search = new AbortController();

  /** For a model that differs from the last only in its numbers. Null unless that one's was quick. */
  async atOnce(model: Loaded): Promise<Truth | null> {
    return this.wasQuick ? this.ifEasy(model) : null;
  }

  /** Gives up any earlier search. A truth that cannot be had is never announced. */
  async begin(model: Loaded, isAlike: boolean, onFound: (truth: Truth) => void): Promise<void> {
    this.cancel();
    const { signal } = this.search;
    this.isUnderWay.value = true;
    try {
      await new Promise((resume) => setTimeout(resume, isAlike ? REST_MS : 0));
      signal.throwIfAborted();
      const truth = (await this.ifEasy(model)) ?? (await this.aside(model, signal));
      signal.throwIfAborted();
      onFound(truth);
    } catch {
      // The model has been replaced, or its engine stopped.
    }
    if (!signal.aborted) this.isUnderWay.value = false;
  }

  cancel(): void {
    this.search.abort();
    this.search = new AbortController();
    this.isUnderWay.value = false;
  }

  private async ifEasy({ run }: Loaded): Promise<Truth | null> {
    const truth = await run.ask<Truth | null>("truth", { onlyIfEasy: true });
    this.wasQuick = truth !== null && truth.milliseconds < QUICK_MS;
    return truth;
  }

  /** Where the host forbids workers, the one engine has to find it. */
  private async aside({ run, source }: Loaded, signal: AbortSignal): Promise<Truth> {
    const found = await askAside<string>({ action: "findTruth", source }, signal);
    signal.throwIfAborted();
    return run.ask<Truth>("truth", { found });
  }
}
