import type { Diagram, Frame, Outline } from "../engine/protocol";
import { Drawing } from "../graph/Drawing";
import { isHeatMap } from "../graph/diagram";
import { type Layout, layOut } from "../graph/layout";

export interface Figure {
  diagram: Diagram;
  layout: Layout;
  folded: boolean;
  asHeatMap: boolean;
}

/** The whole graph, laid out for a frame twice as wide as it is tall. Null if it is too large to draw. */
export function figureOf(outline: Outline, folded: boolean): Figure | null {
  const diagram = folded ? outline.folded : outline.unfolded;
  if (!diagram) return null;
  const bulk = ({ bounds }: Layout) => Math.max(bounds.width / 2, bounds.height);
  const layout = layOut(diagram, outline).reduce((a, b) => (bulk(b) < bulk(a) ? b : a));
  return { diagram, layout, folded, asHeatMap: !folded && isHeatMap(outline) };
}

export const withoutBeliefs = (frame: Frame): Frame => ({
  ...frame,
  focus: null,
  heat: null,
  beliefs: {},
});

interface Props {
  figure: Figure;
  frame: Frame;
}

/** A graph to look at and not to touch. */
export function GraphFigure({ figure, frame }: Props) {
  const { x, y, width, height } = figure.layout.bounds;
  return (
    <svg
      class="graph"
      viewBox={`${x} ${y} ${width} ${height}`}
      width={0.7 * width}
      role="img"
      aria-label="The graph as a figure"
    >
      <Drawing {...figure} frame={frame} />
    </svg>
  );
}
