import { hasTrait, methodNamed } from "../engine/methods";
import type { Frame, Marginals, Worked } from "../engine/protocol";
import { Run } from "../engine/run";
import type { Shown } from "../state/exploration";
import { count, decimals } from "../ui/format";
import { listingOf } from "./listing";

export const MOST_STEPS = 200;

/** A range of steps, with all that a reader needs who has not seen the page. */
export interface Solution {
  title: string;
  subtitle: string;
  /** The model's lines. */
  listing: string[];
  steps: { step: number; heading: string; worked: Worked }[];
  ending: { heading: string; sentence: string; marginals: Marginals };
}

function endingOf({ step, status, logZ, diagnosis, view }: Frame, method: string) {
  const marginals = view as Marginals;
  const sentences = [
    status === "running"
      ? "The run goes on."
      : (diagnosis?.sentence ??
        (hasTrait(method, "iterates") ? "The run has converged." : "The run is over.")),
    logZ !== null && `The ${methodNamed(method)?.logZName} is ${decimals(logZ)}.`,
    marginals.total > marginals.rows.length &&
      `These are the first ${marginals.rows.length} of ${count(marginals.total)} variables.`,
  ];
  return {
    heading: `After step ${count(step)}`,
    sentence: sentences.filter(Boolean).join(" "),
    marginals,
  };
}

/** The closing table as text: its headings, and for each variable its name and rows of cells. */
export function endingTable({ rows }: Marginals) {
  const hasBest = rows.some(({ best }) => best !== undefined);
  const hasTruth = rows.some(({ error }) => typeof error === "number");
  const cells = (label: string, belief: string, last: string) =>
    hasBest || hasTruth ? [label, belief, last] : [label, belief];
  return {
    headings: hasBest ? cells("", "Score", "Best state") : cells("", "Belief", "Truth"),
    rows: rows.flatMap(({ symbol, known, figures = [["observed", known ?? null, null]], best }) =>
      figures.map(([label, belief, truth], i) => ({
        name: i === 0 ? symbol : null,
        cells: cells(label, belief ?? "–", (hasBest && i === 0 ? best : truth) ?? ""),
      })),
    ),
  };
}

/** A rule is stated where it is first used. */
function withRuleOnce(worked: Worked, stated: Set<string>): Worked {
  const sections = worked.sections.filter(({ isRule, lines }) => {
    const rule = JSON.stringify(lines);
    return !isRule || (!stated.has(rule) && stated.add(rule));
  });
  return { ...worked, sections };
}

function checkRange(from: number, to: number): void {
  if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 1 && to >= from))
    throw new Error("Give the first and last steps as whole numbers from 1, the smaller first.");
  if (to - from >= MOST_STEPS) {
    throw new Error(
      `That is ${count(to - from + 1)} steps, and the limit is ${MOST_STEPS} at a time.`,
    );
  }
}

/** Works in a run of its own, so that the page keeps its place. Null once it is no longer wanted. */
export async function workOut(
  { source, outline, frame, truth, isPractice }: Shown,
  title: string,
  [from, to]: [number, number],
  isWanted: () => boolean,
): Promise<Solution | null> {
  checkRange(from, to);
  if (isPractice && to > frame.step)
    throw new Error("In practice, only the steps that you have taken can be exported.");
  const run = await Run.open(source, {}, frame.manual);
  try {
    if (truth) await run.ask("truth");
    await run.seek(from - 1, isWanted);
    const steps: Solution["steps"] = [];
    const rules = new Set<string>();
    let last = from - 1;
    while (last < to && isWanted()) {
      const { step, worked } = await run.ask("frame", {
        step: last + 1,
        unnormalised: frame.unnormalised,
      });
      if (step <= last || !worked) {
        if (steps.length > 0) break;
        throw new Error(`The run ends at step ${count(step)}.`);
      }
      steps.push({
        step,
        heading: `Step ${count(step)} · ${worked.kind}`,
        worked: withRuleOnce(worked, rules),
      });
      last = step;
    }
    if (!isWanted()) return null;
    const range = last > from ? `steps ${count(from)} to ${count(last)}` : `step ${count(from)}`;
    return {
      title,
      subtitle: `${methodNamed(outline.method)?.name}, ${range}`,
      listing: listingOf(source),
      steps,
      ending: endingOf(await run.ask("frame", { step: last, view: "marginals" }), outline.method),
    };
  } finally {
    await run.close();
  }
}
