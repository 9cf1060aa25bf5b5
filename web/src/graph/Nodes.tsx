import type { JSX } from "preact";
import type { Belief, DiagramFactor, DiagramVariable, Name, Picture } from "../engine/protocol";
import { areaPath, barsOf, curvePath } from "../plots/shapes";
import { FACTOR_SIZE, halfWidth, LONGEST_LABEL, type Point, RADIUS } from "./layout/geometry";

const THUMBNAIL = { x: -22, y: 1, width: 44, height: 21 };

function Label({ name: [base, subscript] }: { name: Name }) {
  const letters = [...base];
  return (
    <>
      <tspan class={letters.length > 1 ? "word" : "letter"}>
        {letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : base}
      </tspan>
      {subscript && (
        <tspan class="subscript" dy="0.3em">
          {subscript}
        </tspan>
      )}
    </>
  );
}

/** Many bars are all short, so they are scaled up. */
const tallestOf = (picture: Picture) =>
  picture.kind === "bars" && picture.states.length > 4
    ? Math.max(...picture.series.flatMap(({ heights }) => heights))
    : 1;

/** The members of a folded variable are drawn over one another. */
function Thumbnail({ beliefs }: { beliefs: Belief[] }) {
  const { x, y, width, height } = THUMBNAIL;
  return (
    <g class={beliefs.length > 1 ? "thumbnail overlaid" : "thumbnail"}>
      {beliefs.flatMap(({ picture }, member) =>
        picture.series.map(
          (series) =>
            (series.role === "belief" || beliefs.length === 1) && (
              <g key={series.role + member} class={series.role}>
                {"heights" in series ? (
                  <path class="bars" d={barsOf(series.heights, THUMBNAIL, tallestOf(picture))} />
                ) : (
                  <>
                    <path class="area" d={areaPath(series, THUMBNAIL)} />
                    <path
                      class={series.xs.length > 0 ? "curve" : "curve level"}
                      d={curvePath(series, THUMBNAIL)}
                    />
                  </>
                )}
              </g>
            ),
        ),
      )}
      <path class="baseline" d={`M${x},${y + height}h${width}`} />
    </g>
  );
}

interface VariableProps {
  variable: DiagramVariable;
  at: Point;
  beliefs: Belief[];
  /** A heat map's cell has a colour in place of a picture. */
  shade?: { fill: string; ink: string };
}

const drawn = new WeakMap<DiagramVariable, { inputs: unknown[]; element: JSX.Element }>();

/** Drawn again only when it has changed, since a step moves few of them. */
export function variableElement(props: VariableProps): JSX.Element {
  const { variable, at, beliefs, shade } = props;
  const [earlier, inputs] = [drawn.get(variable), [at, shade, ...beliefs]];
  if (
    earlier?.inputs.length === inputs.length &&
    inputs.every((input, i) => input === earlier.inputs[i])
  )
    return earlier.element;
  const element = <VariableNode key={variable.id} {...props} />;
  drawn.set(variable, { inputs, element });
  return element;
}

function VariableNode({ variable, at, beliefs, shade }: VariableProps) {
  const half = halfWidth(variable);
  const bare = variable.observed || shade !== undefined || beliefs.length === 0;
  const caption = beliefs.length === 1 && !shade ? beliefs[0]?.caption : undefined;
  const kind = variable.observed ? "observed" : variable.id < 0 ? "previous" : "";
  return (
    <g
      class={`variable ${kind} ${shade ? "cell" : ""}`}
      transform={`translate(${at.x},${at.y})`}
      data-link={`-1,${variable.id}`}
    >
      <title>{caption ? `${variable.name}: ${caption}` : variable.name}</title>
      <rect
        x={-half}
        y={-RADIUS}
        width={2 * half}
        height={2 * RADIUS}
        rx={RADIUS}
        style={{ fill: shade?.fill }}
      />
      <text class="name" y={bare ? 6 : -8} style={{ fill: shade?.ink }}>
        <Label name={variable.symbol} />
      </text>
      {!bare && <Thumbnail beliefs={beliefs} />}
      {caption && (
        <text class="caption" y={RADIUS + 16}>
          {caption}
        </text>
      )}
    </g>
  );
}

interface FactorProps {
  factor: DiagramFactor;
  at: Point;
  /** Where its name goes, relative to it. Without this it is drawn small and bare. */
  nameAt?: Point;
}

export function FactorNode({ factor, at, nameAt }: FactorProps) {
  const half = FACTOR_SIZE * (nameAt ? 0.5 : 0.3);
  return (
    <g class="factor-node" transform={`translate(${at.x},${at.y})`} data-link={`${factor.id},-1`}>
      <title>{`Line ${factor.statement.line}: ${factor.statement.text}`}</title>
      <rect x={-half} y={-half} width={2 * half} height={2 * half} rx="3" />
      {nameAt && (
        <>
          <text class="sign" y="5">
            {factor.sign}
          </text>
          <text class="name" x={nameAt.x} y={nameAt.y + 4}>
            <Label name={factor.symbol} />
          </text>
        </>
      )}
    </g>
  );
}
