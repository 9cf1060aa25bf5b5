import { useLayoutEffect, useRef } from "preact/hooks";
import type { Exploration } from "../state/exploration";

/** What stands over a worked step in practice: how it went, and the way on. */
export function Review({ exploration }: { exploration: Exploration }) {
  const isRight = exploration.practice.verdict.value?.correct;
  const isOver = exploration.isAtEnd.value;
  const button = useRef<HTMLButtonElement>(null);
  // The box that was typed in has gone, and the focus with it.
  useLayoutEffect(() => {
    if (isRight) button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class={`verdict controls spread ${isRight ? "correct" : ""}`}>
      <p>
        {isRight ? <strong>Right.</strong> : "Here it is, worked out."}
        {isOver && " That was the last step."}
      </p>
      <button
        ref={button}
        type="button"
        class={isOver ? "" : "primary"}
        onClick={() => (isOver ? exploration.goTo(0) : exploration.step())}
      >
        {isOver ? "Start again" : "Next question"}
      </button>
    </div>
  );
}
