export interface LessonModel {
  label: string;
  /** The view to open it with, or "" for the one that suits it best. */
  view: string;
  source: string;
}

export interface Lesson {
  id: string;
  title: string;
  markdown: string;
  /** The first is also the summary in the gallery. */
  paragraphs: string[];
  models: [LessonModel, ...LessonModel[]];
}

const MODEL = /^```model[ \t]*(?:view=(\S+))?(.*)\n((?:.*\n)*?)```.*$/gm;
const HEADING = /^#+ +(.*)/m;

/** A lesson is a little of Markdown: a heading, paragraphs, and blocks fenced as `model`. */
export function readLesson(id: string, markdown: string): Lesson {
  const [first, ...others] = [...markdown.matchAll(MODEL)].map(
    ([, view = "", label = "", source = ""], i) => ({
      label: label.trim() || `Model ${i + 1}`,
      view,
      source,
    }),
  );
  if (!first) throw new Error("A lesson needs a model, between a line ```model and a line ```.");
  const prose = markdown.replace(MODEL, "");
  const paragraphs = prose
    .replace(HEADING, "")
    .split(/\n[ \t]*\n/)
    .map((text) => text.trim())
    .filter(Boolean);
  return {
    id,
    title: prose.match(HEADING)?.[1]?.trim() ?? id,
    markdown,
    paragraphs,
    models: [first, ...others],
  };
}

/** A model with no lesson can have a title in a short comment on its first line. */
export const titleOf = (source: string) => source.match(/^# *(?!\s|layout:)(.{1,80})\r?\n/)?.[1];
