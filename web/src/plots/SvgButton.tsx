import type { RefObject } from "preact";
import { svgFile } from "../export/svg";
import { download } from "../files/download";
import { IconButton } from "../ui/Icon";

interface Props {
  drawing: RefObject<SVGSVGElement>;
  label: string;
  /** What is written beside the drawing on the page. */
  caption?: string;
}

/** Saves a drawing, with the legend that goes with it. */
export function SvgButton({ drawing, label, caption }: Props) {
  function save() {
    const svg = drawing.current as SVGSVGElement;
    const legend = svg.closest(".picture, .open-view")?.querySelector(".legend");
    const words = label.match(/[\p{L}\p{N}]+/gu)?.slice(0, 8) ?? ["plot"];
    download(`${words.join("-")}.svg`, svgFile(svg, caption, legend).text);
  }
  return <IconButton icon="save" label={`SVG of ${label}`} onClick={save} />;
}
