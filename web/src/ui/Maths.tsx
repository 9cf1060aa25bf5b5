import { type ComponentChild, h } from "preact";
import type { MathNode, Name } from "../engine/protocol";

import { firstToken, narrowParts } from "./maths-breaks";
import { widthOf } from "./maths-width";

function element(node: MathNode | string): ComponentChild {
  if (typeof node === "string") return node;
  const [tag, attributes, ...children] = node;
  return h(tag, attributes, ...children.map(element));
}

/** In a formula, the style sheet uses its width to shrink what cannot be broken. */
export function Maths({ node, ems }: { node: MathNode; ems?: number }) {
  return h(
    "math",
    { displaystyle: "true", style: ems && `--ems:${ems.toFixed(1)}` },
    element(node),
  );
}

export function nameNode([base, subscript]: Name): MathNode {
  const letter: MathNode = ["mi", null, base];
  return subscript ? ["msub", null, letter, ["mn", null, subscript]] : letter;
}

export function NameView({ name }: { name: Name }) {
  return <Maths node={nameNode(name)} />;
}

const opensWithRelation = (piece: MathNode) => /^[=∝]$/.test(firstToken(piece));

/** The pieces from one relation up to the next. The first two sides stay together. */
export function sidesOf(pieces: MathNode[]): MathNode[][] {
  const sides: MathNode[][] = [];
  for (const [place, piece] of pieces.entries()) {
    if (place === 0 || (place > 1 && opensWithRelation(piece))) sides.push([]);
    sides.at(-1)?.push(piece);
  }
  return sides;
}

/** Breaks before a relation where it can, then between the terms of a sum, and inside a term last. */
export function Formula({ pieces }: { pieces: MathNode[] }) {
  return (
    <div class="formula">
      {sidesOf(pieces).map((side, i) => (
        <span key={i}>
          {side.map((piece, j) => (
            <span key={j}>
              {narrowParts(piece).map((part, k) => (
                <Maths key={k} node={part} ems={widthOf(part)} />
              ))}
            </span>
          ))}
        </span>
      ))}
    </div>
  );
}
