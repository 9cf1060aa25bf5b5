import type { MathNode } from "../engine/protocol";
import { childrenOf, widthOf } from "./maths-width";

/** In ems: what fits on a phone. */
const NARROW = 17;

const isStretchy = (node?: MathNode) =>
  node?.[0] === "mo" && !node[1] && "()".includes(`${node[2]}`);

/** A wide row as its parts. Brackets that can no longer stretch round them get a size of their own. */
function partsOf(node: MathNode): MathNode[] {
  const [tag, attributes] = node;
  if (tag !== "mrow" || attributes?.class === "matrix" || widthOf(node) <= NARROW) return [node];
  return childrenOf(node)
    .flatMap((child): MathNode[] =>
      isStretchy(child) ? [["mo", { minsize: "2em" }, child[2] as string]] : partsOf(child),
    )
    .map((part) => (attributes ? ["mrow", attributes, part] : part));
}

/** The sign or letter that a formula starts with. */
export function firstToken(node: MathNode): string {
  const [tag, , first = ""] = node;
  return typeof first === "string" ? first : tag === "mrow" ? firstToken(first) : "";
}

const endsPiece = (node: MathNode) => node[0] === "mspace" || /^[,\s]$/.test(firstToken(node));

/** A wide piece of a formula, cut before its signs, between its factors and after its commas. */
export function narrowParts(piece: MathNode): MathNode[] {
  const rows: MathNode[] = [];
  const parts = partsOf(piece);
  for (const [place, part] of parts.entries()) {
    const earlier = parts[place - 1];
    const isOperation = earlier?.[0] !== "mo" && /^[+−⊙·]$/.test(firstToken(part));
    const isNextFactor =
      earlier?.[0] === "mrow" && part[0] === "mrow" && !/^[^\p{L}\d]/u.test(firstToken(part));
    if (!earlier || isOperation || isNextFactor || endsPiece(earlier)) rows.push(["mrow", null]);
    rows.at(-1)?.push(part);
  }
  return parts.length > 1 ? rows : [piece];
}
