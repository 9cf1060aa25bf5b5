import type { Shown } from "../state/exploration";
import { METHODS } from "../step/methods";
import { decimals, figure } from "../ui/format";
import { Quoted } from "../ui/Quoted";

/** The run's log Z beside the true one, and how that was found. */
export function Score({ shown: { frame, truth, outline, isPractice } }: { shown: Shown }) {
  const figures: [string | undefined, number | null | undefined][] = [
    [METHODS[outline.method]?.logZ, frame.logZ],
    ["true log Z", truth?.logZ],
    ["KL(q‖p)", frame.divergence],
  ];
  return (
    <div class="score">
      <p>
        {figures.map(
          ([label, value]) =>
            typeof value === "number" && (
              <span key={label}>
                <span class="muted">{label}</span> {decimals(value)}
                {label === "true log Z" &&
                  truth?.source === "sampling" &&
                  ` ± ${figure(truth.logZError ?? Infinity, 2)}`}
              </span>
            ),
        )}
      </p>
      {truth?.source === "sampling" ? (
        <details class={truth.trusted ? "muted" : "warning"}>
          <summary>
            Truth: by importance sampling{!truth.trusted && ", with too few samples to trust"}.
          </summary>
          <Quoted text={truth.description} />
        </details>
      ) : (
        <p class="muted">
          {truth?.source === "none" ? "No truth to show. " : "Truth: "}
          {truth ? (
            <Quoted text={truth.description} />
          ) : isPractice ? (
            "hidden while you practise."
          ) : (
            "being sought…"
          )}
        </p>
      )}
    </div>
  );
}
