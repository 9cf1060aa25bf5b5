import type { ComponentChildren } from "preact";
import type { Bars, Curves, Picture } from "../engine/protocol";
import { Legend, Plot } from "./Plot";
import { areaPath, curvePath } from "./shapes";
import { tableOf } from "./tables";

const describe = ({ axis, series }: Picture) =>
  `${axis}: ${series.map(({ label }) => label).join(", ")}`;

function CurvesView({ picture, height }: { picture: Curves; height: number }) {
  const { low, high, band, series } = picture;
  return (
    <Plot
      label={describe(picture)}
      caption={picture.axis}
      table={() => tableOf(picture)}
      height={height}
      x={{ range: [low, high] }}
      y={{ range: [0, 1], ticks: [] }}
    >
      {({ box }) => (
        <>
          {band && <path class="band" d={areaPath({ xs: band, ys: [1000, 1000] }, box)} />}
          {series.map((each, i) => (
            <g key={i} class={each.role}>
              <path class="area" d={areaPath(each, box)} />
              <path class="curve" d={curvePath(each, box)} />
            </g>
          ))}
        </>
      )}
    </Plot>
  );
}

function BarsView({ picture, height }: { picture: Bars; height: number }) {
  const { states, series } = picture;
  const tallest = Math.max(...series.flatMap(({ heights }) => heights));
  const stride = Math.ceil((states.length * Math.max(...states.map((s) => s.length + 1))) / 50);
  const margin = Math.max(0, (4 - states.length) / 2);
  return (
    <Plot
      label={describe(picture)}
      caption={picture.axis}
      table={() => tableOf(picture)}
      height={height}
      x={{
        range: [-0.5 - margin, states.length - 0.5 + margin],
        ticks: states.map((_, i) => i).filter((i) => i % stride === 0),
        format: (i) => states[i] ?? "",
      }}
      y={{ range: [0, 1.2 * tallest], ticks: [] }}
    >
      {({ x, y }) => {
        const width = (0.8 * (x(1) - x(0))) / series.length;
        return series.map(({ role, label, heights }, place) => (
          <g key={label} class={role}>
            {heights.map((height, state) => {
              const left = x(state - 0.4) + place * width;
              return (
                <g key={states[state]}>
                  <path class="bar" d={`M${left + 1},${y(0)}V${y(height)}h${width - 2}V${y(0)}`} />
                  {width > 26 && (
                    <text class="value" x={left + width / 2} y={y(height) - 4}>
                      {height.toFixed(width > 34 ? 3 : 2)}
                    </text>
                  )}
                </g>
              );
            })}
          </g>
        ));
      }}
    </Plot>
  );
}

interface Props {
  picture: Picture;
  height?: number;
  /** In place of the name of its axis. */
  title?: ComponentChildren;
}

export function PictureView({ picture, height = 108, title }: Props) {
  return (
    <figure class="picture">
      <figcaption>
        <span>{title ?? picture.axis}</span>
        <Legend entries={picture.series} />
      </figcaption>
      {picture.kind === "bars" ? (
        <BarsView picture={picture} height={height} />
      ) : (
        <CurvesView picture={picture} height={height} />
      )}
    </figure>
  );
}
