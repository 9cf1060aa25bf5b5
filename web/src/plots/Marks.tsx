import type { Mark, Pair } from "../engine/protocol";
import { type Area, linePath } from "./Plot";

const classOf = ({ kind, role, series }: Mark) =>
  `marks ${kind} ${series < 0 ? role : `cluster-${series % 6}`}`;

export const pointsOf = ({ points }: Mark) =>
  Array.from(
    { length: points.length / 2 },
    (_, i): Pair => [points[2 * i] ?? 0, points[2 * i + 1] ?? 0],
  );

/** Dots are one path, since there may be a thousand. */
function pathOf(mark: Mark, area: Area): string {
  if (mark.kind !== "dots" && mark.kind !== "rings")
    return linePath(pointsOf(mark), area) + (mark.kind === "area" ? "z" : "");
  const dots = pointsOf(mark).map(([x, y], i) => {
    const r = (mark.sizes[i] ?? 1) * (mark.kind === "rings" ? 3.5 : 2);
    return `M${(area.x(x) - r).toFixed(1)},${area.y(y).toFixed(1)}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  });
  return dots.join("");
}

export function Marks({ marks, area }: { marks: Mark[]; area: Area }) {
  return (
    <>
      {marks.map((mark, i) => (
        <path key={i} class={classOf(mark)} d={pathOf(mark, area)} />
      ))}
    </>
  );
}

const SWATCHES: Record<Mark["kind"], string> = {
  line: "M0,5h18",
  thread: "M0,5h18",
  area: "M0,1h18v8h-18z",
  dots: "M6,5a3,3 0 1 0 6,0a3,3 0 1 0 -6,0",
  rings: "M6,5a3,3 0 1 0 6,0a3,3 0 1 0 -6,0",
};

/** After "chain 1", "chain 2" is just "2", which keeps the legend to one line. */
function shortened(label: string, before = ""): string {
  const [, word, number] = /^(\p{L}+ )(\d+)$/u.exec(label) ?? [];
  return word && number && before.startsWith(word) ? number : label;
}

export function MarksLegend({ marks }: { marks: Mark[] }) {
  const named = marks.filter(({ label }, i) => label && marks[i - 1]?.label !== label);
  return (
    <div class="legend">
      {named.map((mark, i) => (
        <span key={mark.label}>
          <svg viewBox="0 0 18 10" aria-hidden="true">
            <path class={classOf(mark)} d={SWATCHES[mark.kind]} />
          </svg>
          {shortened(mark.label, named[i - 1]?.label)}
        </span>
      ))}
    </div>
  );
}
