import { type Engine, inWorker } from "./connection";

/** A worker that has had nothing to do for this long gives its memory back. */
const IDLE_MS = 10_000;

let engine: Promise<Engine> | undefined;
let latest: Promise<unknown> = Promise.resolve();
let idleTimer = 0;

function stop(): void {
  engine?.then(
    (started) => started.stop(),
    () => {},
  );
  engine = undefined;
}

async function answer<Value>(request: object, signal: AbortSignal): Promise<Value | null> {
  if (signal.aborted) return null;
  clearTimeout(idleTimer);
  signal.addEventListener("abort", stop);
  try {
    engine ??= inWorker(stop);
    return JSON.parse(await (await engine).send(JSON.stringify(request))).value ?? null;
  } catch {
    stop();
    return null;
  } finally {
    signal.removeEventListener("abort", stop);
    idleTimer = setTimeout(stop, IDLE_MS);
  }
}

/**
 * Asks a second engine for slow work that needs no session, one request at a time. Null if it
 * refuses, cannot be started, or is aborted, which ends it at once.
 */
export function askAside<Value>(request: object, signal: AbortSignal): Promise<Value | null> {
  const turn = latest.then(() => answer<Value>(request, signal));
  latest = turn;
  return turn;
}
