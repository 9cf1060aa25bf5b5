import { useEffect, useRef, useState } from "preact/hooks";
import { type Attempt, type Format, Formats, type Save } from "../files/Formats";
import { prefersPlates } from "../graph/layout";
import type { Shown } from "../state/exploration";
import { count } from "../ui/format";
import { type Figure, figureOf } from "./GraphFigure";
import { latexOf } from "./latex";
import { markdownOf } from "./markdown";
import { MOST_STEPS, type Solution, workOut } from "./solution";

/** The steps taken so far, or the first sweep if there are none. */
function usualRange({ frame: { step }, outline }: Shown): number[] {
  if (step === 0) return [1, Math.max(1, Math.min(outline.sweepLength, MOST_STEPS))];
  return [step > MOST_STEPS ? step : 1, step];
}

interface Props {
  shown: Shown;
  title: string;
  attempt: Attempt;
  save: Save;
  onPrint(solution: Solution, figure: Figure | null): void;
}

export function SolutionExport({ shown, title, attempt, save, onPrint }: Props) {
  const { outline, frame } = shown;
  const [range, setRange] = useState(() => usualRange(shown).map(String));
  const latest = useRef(0);
  useEffect(() => () => void latest.current++, []);

  const worked = (use: Props["onPrint"]) => async () => {
    const mine = ++latest.current;
    const [from, to] = range.map(Number) as [number, number];
    const solution = await workOut(shown, title, [from, to], () => latest.current === mine);
    if (solution) use(solution, figureOf(outline, prefersPlates(outline) || !outline.unfolded));
  };
  const formats: Format[] = [
    [
      "LaTeX",
      "With the graph and the plots",
      worked((solution, figure) => save("-solution.tex", latexOf(solution, figure))),
    ],
    [
      "Markdown",
      "Words and formulas",
      worked((solution) => save("-solution.md", markdownOf(solution))),
    ],
    ["Print view", "For paper or PDF", worked(onPrint)],
  ];
  return (
    <section>
      <h3>Worked solution</h3>
      <div class="controls">
        {["From step", "to step"].map((label, end) => (
          <label key={label}>
            {label}{" "}
            <input
              type="number"
              min="1"
              value={range[end]}
              onInput={({ currentTarget }) => setRange(range.with(end, currentTarget.value))}
            />
          </label>
        ))}
        {frame.end !== null && <span class="muted">of {count(frame.end)}</span>}
      </div>
      <Formats formats={formats} attempt={attempt} />
    </section>
  );
}
