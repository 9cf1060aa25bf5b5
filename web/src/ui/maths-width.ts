import type { MathNode } from "../engine/protocol";

export const childrenOf = ([, , ...children]: MathNode) => children as MathNode[];

const total = (widths: number[]) => widths.reduce((a, b) => a + b, 0);

const letterWidth = (letter: string) =>
  /[A-Zmw×−]/.test(letter) ? 0.8 : letter === "." ? 0.28 : 0.52;

/** About how many ems a formula takes, found without laying it out. */
export function widthOf(
  node: MathNode,
  ofLetter: (letter: string) => number | undefined = () => undefined,
): number {
  const [tag, , text] = node;
  if (typeof text === "string") {
    if (tag === "mo") return "()[],;".includes(text) ? 0.45 : text === "·" ? 0.75 : 1.3;
    return total([...text].map((letter) => ofLetter(letter) ?? letterWidth(letter)));
  }
  const widths = (parent: MathNode) => childrenOf(parent).map((child) => widthOf(child, ofLetter));
  if (tag === "mtable") {
    const cells = childrenOf(node).map(widths);
    return total(cells[0]?.map((_, i) => 1 + Math.max(...cells.map((row) => row[i] ?? 0))) ?? []);
  }
  const parts = widths(node);
  const [first = 0, second = 0] = parts;
  if (tag === "mfrac") return Math.max(first, second) + 0.3;
  if (tag === "munder") return Math.max(first, 0.7 * second) + 0.3;
  if (tag === "msub" || tag === "msup") return first + 0.7 * second;
  return total(parts) + (tag === "msqrt" ? 1 : tag === "mspace" ? 0.2 : 0);
}
