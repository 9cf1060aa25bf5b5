import type { Outline } from "../engine/protocol";
import type { Exploration } from "../state/exploration";
import { isIterative, METHODS, SCHEDULES } from "../step/methods";

/** Both choices are written into the model's `infer` line. */
export function MethodBar({
  exploration,
  outline,
  offersPractice = false,
}: {
  exploration: Exploration;
  outline: Outline;
  offersPractice?: boolean;
}) {
  const live = exploration.isLive.value;
  const hasFixedOrder = !isIterative(outline.method);
  const isPractice = exploration.practice.isOn.value;
  return (
    <div class="method-bar">
      <select
        aria-label="Method"
        value={live ? outline.method : ""}
        onChange={(event) => exploration.edit({ kind: "method", name: event.currentTarget.value })}
      >
        {!live && <option value="">Method</option>}
        {Object.entries(METHODS).map(([method, { name }]) => (
          <option key={method} value={method}>
            {name}
          </option>
        ))}
      </select>
      {live && !hasFixedOrder && (
        <select
          aria-label="Schedule"
          value={outline.schedule}
          onChange={(event) =>
            exploration.edit({
              kind: "setting",
              name: "schedule",
              value: event.currentTarget.value,
            })
          }
        >
          {SCHEDULES.map((schedule) => (
            <option key={schedule}>{schedule}</option>
          ))}
        </select>
      )}
      {offersPractice && (isPractice || (live && !hasFixedOrder)) && (
        <button
          type="button"
          class="practise"
          aria-pressed={isPractice}
          title="Work out each step before you see it"
          onClick={() => exploration.setPractice(!isPractice)}
        >
          Practise
        </button>
      )}
    </div>
  );
}
