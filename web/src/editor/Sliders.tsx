import { ticks } from "d3-array";
import { useState } from "preact/hooks";
import type { Parameter } from "../engine/protocol";
import type { Exploration } from "../state/exploration";
import { figure } from "../ui/format";
import { NameView } from "../ui/Maths";

function Slider({ exploration, parameter }: { exploration: Exploration; parameter: Parameter }) {
  const { name, symbol, value, low, high, whole } = parameter;
  const [first = 0, second = 1] = ticks(low, high, 200);
  const step = Math.max(whole ? 1 : 0, Number((second - first).toPrecision(1)));
  // The thumb follows the hand, and the model catches up.
  const [held, setHeld] = useState<number | null>(null);
  return (
    <label>
      <NameView name={symbol} />
      <input
        type="range"
        aria-label={name}
        {...{ min: low, max: high, step }}
        value={held ?? value}
        onInput={async ({ currentTarget: { valueAsNumber } }) => {
          setHeld(valueAsNumber);
          const change = { kind: "param", name, value: valueAsNumber } as const;
          await (exploration.shown.value?.frame.step === 0
            ? exploration.editAndRun(change)
            : exploration.edit(change));
          setHeld(null);
        }}
      />
      <span>{figure(held ?? value, 6)}</span>
    </label>
  );
}

/** One for each `param`. A run that has not begun goes to its end, so that the effect shows. */
export function Sliders({ exploration }: { exploration: Exploration }) {
  return (
    <div class="sliders">
      {exploration.outline.value?.parameters.map((parameter) => (
        <Slider key={parameter.name} exploration={exploration} parameter={parameter} />
      ))}
    </div>
  );
}
