export type Range = [number, number];

/** Turns values into pixels. */
export interface Scale {
  (value: number): number;
  /** The value at a pixel, kept within the axis. */
  valueAt(pixel: number): number;
}

/** A range of no width has its one value in the middle. */
const shareOf = (value: number, [from, to]: Range) =>
  from === to ? 0.5 : (value - from) / (to - from);

const partWay = (share: number, [from, to]: Range) => from * (1 - share) + to * share;

export function linearScale(values: Range, pixels: Range): Scale {
  return Object.assign((value: number) => partWay(shareOf(value, values), pixels), {
    valueAt: (pixel: number) => partWay(Math.max(0, Math.min(1, shareOf(pixel, pixels))), values),
  });
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });

/** Very large and very small ticks have exponents, unless they differ only in their last digits. */
export function tickText(value: number, [from, to]: Range): string {
  const reach = Math.max(Math.abs(from), Math.abs(to));
  const isNarrow = Math.abs(to - from) < reach / 100;
  const hasExponent = value !== 0 && !isNarrow && (reach >= 1e6 || reach < 1e-3);
  const text = hasExponent
    ? Number(value.toPrecision(15)).toExponential()
    : plain.format(value || 0);
  return text.replaceAll("-", "−");
}
