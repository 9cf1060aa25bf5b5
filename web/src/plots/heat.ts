import type { Heat } from "../engine/protocol";

type Colour = [number, number, number];

const LOW: Colour = [33, 102, 172];
const MIDDLE: Colour = [246, 244, 240];
const HIGH: Colour = [178, 24, 43];
const STEPS = 32;
const LOWEST = "0".charCodeAt(0);

/** From blue through white to red, which stays in order for the colour-blind. */
export const SHADES = Array.from({ length: 2 * STEPS + 1 }, (_, level) => {
  const end = level < STEPS ? LOW : HIGH;
  const share = Math.abs(level - STEPS) / STEPS;
  const rgb = MIDDLE.map((middle, i) => Math.round(middle + share * ((end[i] ?? 0) - middle)));
  const [pixel] = new Uint32Array(Uint8Array.of(...rgb, 255).buffer);
  return { pixel, fill: `rgb(${rgb})`, ink: share > 0.75 ? "#fff" : "#000" };
});

export const shadeOf = ({ levels }: Pick<Heat, "levels">, cell: number) =>
  SHADES[levels.charCodeAt(cell) - LOWEST];

/** One pixel a cell, on a canvas of the lattice's size. */
export function paintHeat(canvas: HTMLCanvasElement, heat: Heat): void {
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = shadeOf(heat, i)?.pixel ?? 0;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
