import type { ComponentChild, ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Diagram, DiagramFactor, Frame } from "../engine/protocol";
import { shadeOf } from "../plots/heat";
import { edgePath, Flow } from "./Edges";
import type { Layout } from "./layout";
import {
  angleTo,
  around,
  distance,
  edgeKey,
  FACTOR_SIZE,
  halfWidth,
  heading,
  type Point,
  plus,
  RADIUS,
} from "./layout/geometry";
import { FactorNode, variableElement } from "./Nodes";

/** Beside the factor, as far from its edges as may be. */
export function namePlace({ id, scope }: DiagramFactor, layout: Layout): Point {
  const here = layout.factors.get(id) as Point;
  const used = scope
    .flatMap((variable) => layout.edges.get(edgeKey(id, variable))?.points[1] ?? [])
    .map((next) => heading(angleTo(here, next)));
  const room = (way: Point) => Math.min(1.1, ...used.map((other) => distance(other, way)));
  const ways = [6, 0, 4, 2, 7, 5, 1, 3].map((eighths) => heading((eighths * Math.PI) / 4));
  const best = ways.reduce((a, b) => (room(b) > room(a) + 0.01 ? b : a));
  return plus({ x: 0, y: 0 }, best, FACTOR_SIZE + 1);
}

interface Props {
  diagram: Diagram;
  layout: Layout;
  frame: Frame;
  folded: boolean;
  asHeatMap: boolean;
  /** Drawn over the edges and under the nodes. */
  children?: ComponentChildren;
}

/** The inside of a graph's SVG, at one step. */
export function Drawing({ diagram, layout, frame, folded, asHeatMap, children }: Props) {
  // Preact passes over an element that it has seen before, so a step or a drag redraws only what it moved.
  const drawnAlready = useMemo(() => new WeakMap<object, ComponentChild>(), [diagram, asHeatMap]);
  function once(part: object, draw: () => ComponentChild) {
    if (!drawnAlready.has(part)) drawnAlready.set(part, draw());
    return drawnAlready.get(part);
  }
  const background = once(layout.edges, () => (
    <g>
      {layout.plates.map((box, i) => (
        <g key={`${box.x},${box.y}`} class="plate">
          <rect {...box} rx="10" />
          <text x={box.x + box.width - 8} y={box.y + box.height - 8}>
            {diagram.plates[i]?.label}
          </text>
        </g>
      ))}
      {[...layout.edges].map(([key, edge]) =>
        once(edge, () => (
          <g key={key} class="edge" data-link={key}>
            <path class="reach" d={edgePath(edge)} />
            <path d={edgePath(edge)} />
          </g>
        )),
      )}
    </g>
  ));
  const factors = once(layout.factors, () => (
    <g>
      {diagram.factors.map((factor) => {
        const at = layout.factors.get(factor.id) as Point;
        return once(at, () => (
          <FactorNode
            key={factor.id}
            factor={factor}
            at={at}
            nameAt={asHeatMap ? undefined : namePlace(factor, layout)}
          />
        ));
      })}
    </g>
  ));
  const { focus, heat } = frame;
  const subjects = new Set(focus?.variables.map((each) => (folded ? each.fold : each.variable)));
  return (
    <g class={asHeatMap ? "heat-map" : ""}>
      {background}
      {children}
      {diagram.variables
        .filter(({ id }) => subjects.has(id))
        .map((variable) => (
          <rect
            key={variable.id}
            class={focus?.message ? "halo" : "halo updated"}
            {...around(
              layout.variables.get(variable.id) as Point,
              halfWidth(variable) + 5,
              RADIUS + 5,
            )}
            rx={RADIUS + 5}
          />
        ))}
      {focus && <Flow key={frame.step} layout={layout} focus={focus} folded={folded} />}
      {factors}
      {diagram.variables.map((variable) =>
        variableElement({
          variable,
          at: layout.variables.get(variable.id) as Point,
          beliefs: variable.members.flatMap((member) => frame.beliefs[member] ?? []),
          shade: asHeatMap && heat && variable.cell >= 0 ? shadeOf(heat, variable.cell) : undefined,
        }),
      )}
    </g>
  );
}
