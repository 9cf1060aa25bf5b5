import { batch, computed, signal } from "@preact/signals";
import { lessons } from "../lessons/catalogue";
import { type Lesson, type LessonModel, readLesson } from "../lessons/lesson";
import { type Link, linkOf } from "../share/link";
import { Builder } from "./builder";
import { type Draft, lastOpened, lastOpenedHere, noteOpened, readDraft, saveDraft } from "./drafts";
import { Exploration, type Place } from "./exploration";
import { Player } from "./player";

/** The share of a model's lines that are still in the text. */
function likeness(model: LessonModel, text: string): number {
  // Searching a large file for every line of every lesson would freeze the page.
  const ends = text.length > 500_000 ? text.slice(0, 250_000) + text.slice(-250_000) : text;
  const lines = model.source.split("\n").filter((line) => line.trim().length > 1);
  return lines.filter((line) => ends.includes(line)).length / lines.length;
}

/** Moving a slider or trying a method is no work to be kept, but drawing on the data is. */
const substanceOf = (text: string) => text.replace(/^(param|infer|init)\b.*\n?/gm, "").trimEnd();

interface Origin {
  lesson: Lesson;
  model: LessonModel;
}

/** The lesson's model that a text is most like. A link may bring its own lesson. */
function closestTo(text: string, link?: Link): Origin | null {
  let candidates: Lesson[] = lessons;
  try {
    if (link?.lesson) candidates = [readLesson("lesson", link.lesson)];
  } catch {
    // The model opens without it.
  }
  const origins = candidates.flatMap((lesson) => lesson.models.map((model) => ({ lesson, model })));
  const closeness = ({ model }: Origin) =>
    likeness(model, text) - Math.abs(model.source.length - text.length) / 1e6;
  return origins.reduce((a, b) => (closeness(b) > closeness(a) ? b : a));
}

/** Which lesson or draft the page has open. Typing in a lesson's model makes it a draft. */
export class Workspace {
  readonly exploration = new Exploration();
  readonly player = new Player(this.exploration);
  readonly builder = new Builder(this.exploration, () => this.save(this.exploration.source.value));
  /** The editor's, which covers the canvas too. Each is null where there is nothing to do. */
  readonly history = signal<Record<"undo" | "redo", (() => void) | null>>({
    undo: null,
    redo: null,
  });
  /** Changes whenever another text is opened, which starts a new undo history. */
  readonly opening = signal(0);
  /** Why a file or a link was not opened. */
  readonly warning = signal("");
  /** The text of a table that is being matched to the model's data, or null. */
  readonly table = signal<string | null>(null);
  readonly draft = signal<Draft | undefined>(undefined);
  private readonly origin = signal<Origin | null>(null);

  /** Whether the graph has the room of the text and the views too. */
  readonly isEnlarged = signal(false);
  readonly isPresenting = signal(false);
  /** The last text that was typed, built or brought. Sliders and menus leave it alone. */
  private readonly ownText = signal("");

  /** A lesson stays beside the text for as long as it is mostly about that text. */
  readonly lesson = computed(() => {
    const origin = this.origin.value;
    const text = this.ownText.value;
    return origin && likeness(origin.model, text) >= 0.5 ? origin : null;
  });

  readonly link = computed((): Link => {
    const lesson = this.lesson.value?.lesson;
    return {
      ...linkOf(this.exploration),
      lesson: lesson && !lessons.includes(lesson) ? lesson.markdown : undefined,
    };
  });

  /** A link that this tab wrote itself may lag behind its draft, which then comes first. */
  constructor(link?: Link, isOwnLink = false) {
    const id = lastOpened();
    const draft = readDraft(id);
    if (draft && (!link || (isOwnLink && id === lastOpenedHere())))
      this.openDraft(draft, link?.source === draft.text ? link : undefined);
    else if (link) this.openLink(link);
    else this.openLesson(lessons.find((lesson) => lesson.id === id) ?? lessons[0]);
    this.exploration.source.subscribe((text) => {
      const draft = this.draft.peek();
      if (draft ? draft.text !== text : substanceOf(text) !== substanceOf(this.ownText.peek()))
        this.save(text);
    });
  }

  openLesson(lesson: Lesson, model = lesson.models[0]): void {
    this.open(model.source, { lesson, model }, { view: model.view });
    noteOpened(lesson.id);
  }

  openDraft(draft: Draft, place?: Link): void {
    batch(() => {
      this.open(draft.text, closestTo(draft.text, place), place);
      this.draft.value = draft;
    });
    noteOpened(draft.id);
  }

  /** It becomes a draft only once it is changed. */
  openLink(link: Link): void {
    this.open(link.source, closestTo(link.source, link), link);
    noteOpened("");
  }

  /** Text that the user has brought is a draft from the start. */
  openText(text: string): void {
    this.open(text, closestTo(text));
    if (text) this.save(text);
    else noteOpened("");
  }

  offerTable(text: string | null): void {
    this.table.value = text;
  }

  warn(text: string): void {
    this.warning.value = text;
  }

  type(text: string): void {
    this.save(text);
    this.exploration.revise(text);
  }

  private save(text: string): void {
    this.ownText.value = text;
    this.draft.value = saveDraft(text, this.draft.peek());
    noteOpened(this.draft.peek()?.id ?? "");
  }

  private open(text: string, origin: Origin | null, place?: Place): void {
    batch(() => {
      this.draft.value = undefined;
      this.origin.value = origin;
      this.ownText.value = text;
      this.exploration.open(text, place);
      this.builder.clear();
      this.warning.value = "";
      this.opening.value++;
    });
  }
}
