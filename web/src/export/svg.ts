// A drawing on the page as a file, which needs none of the page's styles or fonts.

const INHERITED =
  "fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap stroke-linejoin paint-order text-anchor font-size font-weight";
const SERIF = "'STIX Two Text', 'Times New Roman', Times, serif";
const SANS = "'Source Sans 3', Helvetica, Arial, sans-serif";
const MARGIN = 10;
const ROW = 20;

type Look = Record<string, string>;

function create(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** In the forms of SVG 1.1, which is all that some drawing programs read. */
function lookOf(style: CSSStyleDeclaration): Look {
  const look: Look = {};
  for (const name of INHERITED.split(" "))
    look[name] = style.getPropertyValue(name).replaceAll("px", "");
  for (const paint of ["fill", "stroke"]) {
    const colour = look[paint] ?? "";
    const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    if (red === undefined) continue;
    const scale = colour.startsWith("color") ? 255 : 1;
    look[paint] = `rgb(${[red, green, blue].map((part = 0) => Math.round(scale * part))})`;
    look[`${paint}-opacity`] = `${alpha * Number(look[`${paint}-opacity`])}`;
  }
  look["font-family"] = style.fontFamily.includes("Math") ? SERIF : SANS;
  look["font-style"] = style.textTransform === "math-auto" ? "italic" : "normal";
  return look;
}

/** Leaves out what is there only for the pointer. */
function copies(parent: Element, inherited: Look = {}): (Node | string)[] {
  return [...parent.childNodes].flatMap((node): (Node | string)[] => {
    if (!(node instanceof Element)) return [node.textContent ?? ""];
    const style = getComputedStyle(node);
    if (style.display === "none" || node.matches("title, .reach, .handle")) return [];
    const look = lookOf(style);
    const attributes = [
      ...[...node.attributes]
        .filter(({ name }) => !/^(class|style|data-)/.test(name))
        .map(({ name, value }) => [name, value]),
      ...Object.entries(look).filter(([name, value]) => inherited[name] !== value),
      ...(style.opacity === "1" ? [] : [["opacity", style.opacity]]),
    ];
    return [create(node.tagName, Object.fromEntries(attributes), ...copies(node, look))];
  });
}

/** Files are for paper and slides, so they are light whatever the page is. */
function copiesOnWhite(svg: SVGSVGElement) {
  svg.dataset.onWhite = "";
  const drawn = copies(svg);
  delete svg.dataset.onWhite;
  return drawn;
}

export interface SvgFile {
  text: string;
  width: number;
  height: number;
}

/** Under the drawing go the caption, and then each entry of the legend with its sample. */
export function svgFile(svg: SVGSVGElement, caption = "", legend?: Element | null): SvgFile {
  const box = svg.viewBox.baseVal;
  const entries = [...(legend?.children ?? [])].map((entry) => ({
    text: entry.textContent ?? "",
    sample: entry.querySelector("svg"),
  }));
  let [x, y, right] = [0, box.height, box.width];
  const key = [...(caption ? [{ text: caption, sample: null }] : []), ...entries].map(
    ({ text, sample }, i) => {
      const length = 7 * text.length + (sample ? 38 : 16);
      if (i === 0 || x + length > box.width) [x, y] = [0, y + ROW];
      const entry = create(
        "g",
        { transform: `translate(${x},${y - 12})` },
        create("text", { x: sample ? 23 : 0, y: 9, "font-size": 13, "font-family": SANS }, text),
      );
      if (sample) {
        const viewBox = sample.getAttribute("viewBox") ?? "";
        entry.append(create("svg", { viewBox, width: 18, height: 10 }, ...copiesOnWhite(sample)));
      }
      x += length;
      right = Math.max(right, x - 16);
      return entry;
    },
  );
  const [width, height] = [Math.ceil(right + 2 * MARGIN), Math.ceil(y + 2 * MARGIN)];
  const whole = create(
    "svg",
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, width, height },
    create("title", {}, svg.ariaLabel ?? ""),
    create("rect", { x: -MARGIN, y: -MARGIN, width, height, fill: "white" }),
    create("g", { transform: `translate(${-box.x},${-box.y})` }, ...copiesOnWhite(svg)),
    ...key,
  );
  // XML allows no control character, even escaped.
  const text = new XMLSerializer()
    .serializeToString(whole)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
  return { text, width, height };
}
