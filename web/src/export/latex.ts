import type { Section } from "../engine/protocol";
import type { Figure } from "./GraphFigure";
import { endingTable, NOTATION, type Solution } from "./solution";
import { tex, texName, texRows } from "./tex-maths";
import { texFile, texText } from "./tex-text";
import { tikzGraph } from "./tikz-graph";
import { tikzPlot } from "./tikz-plot";

const PREAMBLE = String.raw`\usepackage[margin=2.2cm]{geometry}
\usepackage{longtable}
\allowdisplaybreaks
\raggedright
\setlength{\parskip}{0.5em}
\setlength{\mathindent}{1em}
% Shrinks what is wider than the page.
\newcommand{\fit}[1]{\resizebox{\ifdim\width>0.9\textwidth 0.9\textwidth\else\width\fi}{!}{$\displaystyle{}#1$}}
\newcommand{\code}[1]{{\small\ttfamily\frenchspacing\parskip=0pt\hangindent=2em\strut#1\par}}
`;

const code = (line: string) =>
  `\\code{${texText(line.replaceAll("\t", "  ")).replace(/^ | (?= )/g, "~")}}`;

/** Formulas that follow one another share one alignment. */
function working({ heading, lines, picture }: Section): string {
  const isFormula = (row: number) => Array.isArray(lines[row]);
  const parts = lines.map((line, i) => {
    if (typeof line === "string") return texText(line) + (isFormula(i + 1) ? "" : "\n");
    const opening = isFormula(i - 1) ? "" : "\\begin{align*}\n";
    const closing = isFormula(i + 1) ? " \\\\[0.4em]" : "\n\\end{align*}";
    return opening + texRows(line, texText, (row) => `\\fit{${row}}`).join(" \\\\\n") + closing;
  });
  const plot = picture ? [`\n${tikzPlot(picture)}`] : [];
  return [`\\paragraph{${texText(heading)}}`, ...parts, ...plot].join("\n");
}

function closingTable({ ending }: Solution): string {
  const { headings, rows } = endingTable(ending.marginals);
  const line = (name: string, cells: string[]) =>
    `${[name, ...cells.map(texText)].join(" & ")} \\\\`;
  return [
    `\\begin{longtable}[l]{ll${"r".repeat(headings.length - 1)}}`,
    `${line("", headings)} \\hline \\endhead`,
    ...rows.map(({ name, cells }) => line(name ? `$${texName(name, texText)}$` : "", cells)),
    "\\end{longtable}",
  ].join("\n");
}

export function latexOf(solution: Solution, figure: Figure | null): string {
  const { title, subtitle, listing, steps, ending } = solution;
  const body = [
    `{\\LARGE\\bfseries ${texText(title)}\\par}\n{\\large ${texText(subtitle)}\\par}\\bigskip`,
    listing.map(code).join("\n"),
    figure && `\\begin{center}\n${tikzGraph(figure, 16, 10)}\n\\end{center}`,
    texText(NOTATION),
    ...steps.flatMap(({ heading, worked }) => [
      `\\subsection*{${texText(heading)}: $${tex(worked.title, texText)}$}`,
      worked.statement && code(worked.statement.text),
      texText(worked.sentence),
      ...worked.sections.map(working),
    ]),
    `\\subsection*{${ending.heading}}\n${texText(ending.sentence)}`,
    closingTable(solution),
  ];
  return texFile("[a4paper,fleqn]{article}", PREAMBLE, body.filter(Boolean).join("\n\n"));
}
