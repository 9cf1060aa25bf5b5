import { useLayoutEffect, useRef } from "preact/hooks";
import type { Heat, Lattice } from "../engine/protocol";
import { paintHeat, SHADES } from "./heat";

/** A lattice too large for nodes, at one pixel a cell, with the cell being updated ringed. */
export function HeatImage({
  lattice,
  heat,
  cell,
}: {
  lattice: Lattice;
  heat: Heat;
  cell?: number;
}) {
  const { rows, columns, name } = lattice;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => paintHeat(canvas.current as HTMLCanvasElement, heat),
    [heat.levels, rows, columns],
  );
  return (
    <div class="heat-image" role="img" aria-label="Factor graph">
      <canvas ref={canvas} width={columns} height={rows} />
      <svg viewBox={`0 0 ${columns} ${rows}`}>
        <title>{`${name}, a grid of ${rows} by ${columns}`}</title>
        <rect width={columns} height={rows} />
        {cell !== undefined && cell >= 0 && (
          <circle
            cx={(cell % columns) + 0.5}
            cy={Math.floor(cell / columns) + 0.5}
            r={Math.max(0.8, Math.max(rows, columns) / 50)}
          />
        )}
      </svg>
    </div>
  );
}

const RAMP = `linear-gradient(180deg, ${SHADES.filter((_, i) => i % 32 === 0).map((shade) => shade.fill)})`;

export function HeatLegend({ heat }: { heat: Heat }) {
  return (
    <div class="heat-legend">
      mean {heat.ends[0]}
      <span style={{ background: RAMP }} />
      {heat.ends[1]}
    </div>
  );
}
