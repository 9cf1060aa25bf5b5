import { Run, releaseEngine } from "../engine/run";
import type { Attention, Loaded } from "./shown";
import { travel } from "./travel";

/**
 * A browser compiles the engine's code as it is first needed, which would hold up the first step. So
 * that step is taken beforehand, in a run of its own that nobody sees.
 */
export async function warmUp(model: Loaded, attention: Attention): Promise<void> {
  const run = await Run.open(model.source);
  try {
    await travel(
      { ...model, run },
      {
        target: 1,
        earlier: null,
        goOn: () => false,
        wishes: () => ({ attention, chosen: {}, hints: -1, isByHand: false }),
      },
    );
  } finally {
    await run.close();
    releaseEngine();
  }
}
