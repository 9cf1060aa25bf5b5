import { effect, type ReadonlySignal, signal } from "@preact/signals";

/** True once a condition has held for this long, and false again as soon as it ends. */
export function lasting(
  condition: ReadonlySignal<boolean>,
  milliseconds: number,
): ReadonlySignal<boolean> {
  const hasLasted = signal(false);
  effect(() => {
    hasLasted.value = false;
    if (!condition.value) return;
    const timer = setTimeout(() => (hasLasted.value = true), milliseconds);
    return () => clearTimeout(timer);
  });
  return hasLasted;
}
