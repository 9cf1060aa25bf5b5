import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Section, Worked } from "../engine/protocol";
import { PictureView } from "../plots/PictureView";
import { count } from "../ui/format";
import { Formula, Maths } from "../ui/Maths";

export function Heading({ worked, step }: { worked: Worked; step: number }) {
  const { kind, title, statement } = worked;
  return (
    <header>
      <p class="eyebrow">
        Step {count(step)} · {kind}
      </p>
      <h2>
        <Maths node={title} />
      </h2>
      {statement && (
        <code class="statement" title={`Line ${statement.line}`}>
          {statement.text}
        </code>
      )}
    </header>
  );
}

/** Many lines are the same from one step to the next, and those are passed over. */
function Line({ line }: { line: Section["lines"][number] }) {
  return useMemo(
    () => (typeof line === "string" ? <p class="note">{line}</p> : <Formula pieces={line} />),
    [JSON.stringify(line)],
  );
}

export function Lines({ lines }: Pick<Section, "lines">) {
  return (
    <>
      {lines.map((line, row) => (
        <Line key={row} line={line} />
      ))}
    </>
  );
}

export function Sections({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map(({ heading, lines, picture }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <Lines lines={lines} />
          {picture && <PictureView picture={picture} />}
        </section>
      ))}
    </>
  );
}

export function Working({
  worked,
  step,
  children,
}: {
  worked: Worked;
  step: number;
  children?: ComponentChildren;
}) {
  return (
    <>
      <Heading worked={worked} step={step} />
      <p class="sentence">{worked.sentence}</p>
      {children}
      <Sections sections={worked.sections} />
    </>
  );
}
