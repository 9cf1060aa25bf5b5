import type { Field } from "../engine/views";
import type { Area } from "../plots/Plot";

/** A square's corners in turn, from its first. Each side runs from a corner to the next. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

/** For each level, the outline of where the field is above it, by marching squares. */
export function isolines({ x, y, size, values, levels }: Field, area: Area): string[] {
  // A border of no value closes the outlines that reach the edge.
  const width = size + 2;
  const heights = new Float64Array(width * width).fill(-Infinity);
  for (let row = 0; row < size; row++)
    heights.set(values.slice(row * size, (row + 1) * size), (row + 1) * width + 1);
  const [left, bottom] = [area.x(x[0]), area.y(y[0])];
  const [across, up] = [(area.x(x[1]) - left) / size, (area.y(y[1]) - bottom) / size];
  const corners = CORNERS.map(([column, row]) => row * width + column);
  const corner = (square: number, turn: number) => square + (corners[turn % 4] as number);
  const height = (point: number) => heights[point] as number;

  function crossing(inside: number, outside: number, level: number): string {
    const fall = height(inside) - height(outside);
    const share = fall === Infinity ? 0.5 : (height(inside) - level) / fall;
    const along = (from: number, to: number) => from + share * (to - from) - 0.5;
    const column = along(inside % width, outside % width);
    const row = along(Math.floor(inside / width), Math.floor(outside / width));
    return `${Math.round(10 * (left + across * column)) / 10},${Math.round(10 * (bottom + up * row)) / 10}`;
  }

  return levels.map((level) => {
    const isTraced = new Uint8Array(heights.length);
    let path = "";
    // Every outline leaves the region along some square's first side.
    for (let start = 0; start < heights.length - 1; start++) {
      if (height(start) < level || height(start + 1) >= level || isTraced[start]) continue;
      let [square, side, pen] = [start, 0, "M"];
      do {
        if (side === 0) isTraced[square] = 1;
        path += pen + crossing(corner(square, side), corner(square, side + 1), level);
        pen = "L";
        do side++;
        while (height(corner(square, side + 1)) < level);
        // The square beyond that side meets it running the other way.
        square += [-width, 1, width, -1][side % 4] as number;
        side = (side + 2) % 4;
      } while (square !== start || side !== 0);
      path += "z";
    }
    return path;
  });
}
