import type { Diagram, DiagramVariable } from "../../engine/protocol";
import { neighbours, variablesById } from "../diagram";
import { halfWidth, type Placement, type Point, SPACING } from "./geometry";

const indexOf = (variable: DiagramVariable) => variable.index ?? 0;

/** The arrays that some factor links to their own next element. */
function chainedArrays(diagram: Diagram): Set<string> {
  const variable = variablesById(diagram);
  const chained = new Set<string>();
  for (const { scope } of diagram.factors) {
    const indexed = scope.map(variable).filter((each) => each.index !== null);
    const indices = indexed.map(indexOf);
    if (Math.max(...indices) - Math.min(...indices) > 1) return new Set();
    for (const one of indexed) {
      if (indexed.some((other) => other !== one && other.array === one.array)) {
        chained.add(one.array);
      }
    }
  }
  return chained;
}

/** One row for each array and one column for each index, with shared variables above. Null if there is no chain. */
export function placeChain(diagram: Diagram): Placement | null {
  const chained = chainedArrays(diagram);
  const indexed = diagram.variables.filter((variable) => variable.index !== null);
  const shared = diagram.variables.filter((variable) => variable.index === null);
  const columns = [...new Set(indexed.map(indexOf))].sort((a, b) => a - b);
  if (chained.size === 0 || columns.length < 3 || shared.length > columns.length) return null;

  // Rows keep their order, but data is declared first and belongs at the bottom.
  const arrays = [...new Set(indexed.map((variable) => variable.array))];
  const isData = (array: string) =>
    !chained.has(array) && indexed.some((each) => each.array === array && each.observed);
  // The row that the data hang from goes next to them, or their edges would cross another.
  const neighboursOf = neighbours(diagram.factors);
  const dataArrays = arrays.filter(isData);
  const besideData = new Set(
    indexed.flatMap(({ array, id }) => (dataArrays.includes(array) ? neighboursOf(id) : [])),
  );
  const depth = (array: string) =>
    dataArrays.includes(array)
      ? 2
      : Number(indexed.some((each) => each.array === array && besideData.has(each.id)));
  const rows = arrays.sort((a, b) => depth(a) - depth(b));
  if (rows.length > 3) return null;

  const spacing = 2 * Math.max(...diagram.variables.map(halfWidth)) + 0.5 * SPACING;
  const variables = new Map<number, Point>();
  for (const variable of indexed) {
    variables.set(variable.id, {
      x: columns.indexOf(indexOf(variable)) * spacing,
      y: rows.indexOf(variable.array) * 0.95 * SPACING,
    });
  }

  const bottom = (rows.length - 1) * 0.95 * SPACING;
  const wishes = shared.map(({ id }) => {
    const linked = neighboursOf(id).flatMap((other) => variables.get(other) ?? []);
    const xs = linked.length > 0 ? linked.map((point) => point.x) : [0];
    const below = bottom > 0 && linked.some((point) => point.y === bottom);
    return { id, x: (Math.min(...xs) + Math.max(...xs)) / 2, below };
  });
  for (const below of [false, true]) {
    let free = -Infinity;
    for (const wish of wishes.filter((each) => each.below === below).sort((a, b) => a.x - b.x)) {
      const x = Math.max(wish.x, free);
      variables.set(wish.id, { x, y: below ? bottom + 1.1 * SPACING : -1.1 * SPACING });
      free = x + spacing;
    }
  }
  return { variables, factors: new Map() };
}
