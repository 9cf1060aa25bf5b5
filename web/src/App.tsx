import { EmptyCanvas, Hint } from "./build/Hint";
import { Inspector } from "./build/Inspector";
import { Toolbar } from "./build/Toolbar";
import { ModelPanel } from "./editor/ModelPanel";
import type { Outline } from "./engine/protocol";
import { GraphPanel } from "./graph/GraphPanel";
import { prefersPlates } from "./graph/layout";
import { LessonPanel } from "./lessons/LessonPanel";
import { titleOf } from "./lessons/lesson";
import { Masthead } from "./Masthead";
import { Guide } from "./practice/Guide";
import type { Workspace } from "./state/workspace";
import { StepPanel } from "./step/StepPanel";
import { MethodBar } from "./transport/MethodBar";
import { Transport } from "./transport/Transport";
import { IconButton } from "./ui/Icon";
import { Quoted } from "./ui/Quoted";
import { PLOTTED_VIEWS, Views } from "./views/Views";

/** Whether the graph is so small that the view under it has more need of the room. */
function yieldsRoom(outline: Outline): boolean {
  const drawn =
    (prefersPlates(outline) ? outline.folded : outline.unfolded)?.variables.length ?? Infinity;
  return drawn <= (PLOTTED_VIEWS.includes(outline.views[0] ?? "") ? 4 : 2);
}

function Run({ workspace }: { workspace: Workspace }) {
  const { exploration, player, builder } = workspace;
  const drawn = exploration.drawn.value;
  const shown = exploration.sketch.value ? null : exploration.shown.value;
  const stale = exploration.isStale.value ? "stale" : "";
  // The canvas keeps its size while a model of one's own is being built.
  const isCompact = shown && workspace.lesson.value && yieldsRoom(shown.outline);
  return (
    <>
      <div class={`centre ${stale}`} aria-busy={exploration.isBusy}>
        <div class={`stage ${isCompact ? "compact" : ""}`}>
          <Toolbar builder={builder} isEnlarged={workspace.isEnlarged} />
          <Hint exploration={exploration} builder={builder} />
          {drawn ? (
            <GraphPanel {...{ exploration, builder, drawn }} />
          ) : (
            <div class="graph-panel" />
          )}
          {drawn?.outline.variables === 0 && <EmptyCanvas />}
          <Transport exploration={exploration} player={player} />
        </div>
        {shown && <Views exploration={exploration} shown={shown} />}
      </div>
      <div class={`right ${stale}`}>
        {drawn && <MethodBar exploration={exploration} outline={drawn.outline} offersPractice />}
        {shown ? (
          <StepPanel exploration={exploration} shown={shown} />
        ) : (
          <section class="step" aria-label="Current step">
            <p class="sentence muted">Once the model can be run, each step is worked out here.</p>
            {exploration.sketch.value && (
              <p class="note">
                <Quoted text={exploration.complaint.value?.message ?? ""} />
              </p>
            )}
          </section>
        )}
      </div>
    </>
  );
}

function Left({ workspace }: { workspace: Workspace }) {
  return (
    <div class={workspace.builder.selection.value.length > 0 ? "left inspecting" : "left"}>
      {workspace.exploration.practice.isOn.value ? (
        <Guide
          title={
            workspace.lesson.value?.lesson.title ?? titleOf(workspace.exploration.source.value)
          }
        />
      ) : (
        <LessonPanel workspace={workspace} />
      )}
      <Inspector builder={workspace.builder} />
      <ModelPanel workspace={workspace} />
    </div>
  );
}

export function App({ workspace }: { workspace: Workspace }) {
  return (
    <>
      <Masthead workspace={workspace} />
      {workspace.warning.value && (
        <p class="warning-bar" role="alert">
          <span>
            <Quoted text={workspace.warning.value} />
          </span>
          <IconButton icon="close" label="Dismiss" onClick={() => workspace.warn("")} />
        </p>
      )}
      <main
        class={`${workspace.isEnlarged.value ? "enlarged" : ""} ${workspace.exploration.practice.student.value ? "has-student" : ""}`}
      >
        <Left workspace={workspace} />
        <Run workspace={workspace} />
      </main>
    </>
  );
}
