import { useEffect, useMemo } from "preact/hooks";
import { END } from "../engine/run";
import { figureOf, GraphFigure } from "../export/GraphFigure";
import { prefersPlates } from "../graph/layout";
import { HeatImage } from "../plots/HeatImage";
import { Exploration, type Shown } from "../state/exploration";
import { OpenView, PLOTTED_VIEWS } from "../views/Views";
import type { LessonModel } from "./lesson";

/** Longer models go without their truth, which can be slow. */
const SHORT_MODEL = 240;

/** One at a time, so that a lesson that is opened meanwhile does not wait for them all. */
let queue: Promise<void> = Promise.resolve();

function SmallGraph({ shown: { outline, frame } }: { shown: Shown }) {
  const figure = figureOf(outline, prefersPlates(outline));
  if (figure) return <GraphFigure figure={figure} frame={{ ...frame, focus: null }} />;
  return outline.lattice && frame.heat && <HeatImage lattice={outline.lattice} heat={frame.heat} />;
}

/** How a model ends: its leading plot, or else its graph. */
export function Thumbnail({ model }: { model: LessonModel }) {
  const exploration = useMemo(() => new Exploration(model.source.length < SHORT_MODEL), []);
  useEffect(() => {
    let wanted = true;
    queue = queue.then(() =>
      wanted ? exploration.open(model.source, { view: model.view, step: END }) : undefined,
    );
    return () => {
      wanted = false;
      exploration.close();
    };
  }, []);
  const shown = exploration.shown.value;
  return (
    <div class="miniature" inert>
      {shown &&
        ([...PLOTTED_VIEWS, "closeup", "progress"].includes(shown.view) ? (
          <div class="shrunk">
            <OpenView exploration={exploration} shown={shown} />
          </div>
        ) : (
          <SmallGraph shown={shown} />
        ))}
    </div>
  );
}
