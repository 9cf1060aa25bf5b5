import { ask } from "../engine/connection";
import type { Imported } from "../engine/files";
import type { ModelError } from "../engine/model-error";
import { readLesson } from "../lessons/lesson";
import type { Workspace } from "../state/workspace";

const LARGEST_MB = 25;

export async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST_MB * 1e6) throw new Error(`It is past the limit of ${LARGEST_MB} MB.`);
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {}
  throw new Error("It is not UTF-8 text. Save it with the UTF-8 encoding, and open it again.");
}

export const placed = ({ line, message }: ModelError) =>
  line ? `Line ${line}: ${message}` : message;

async function openFile(workspace: Workspace, file: File): Promise<void> {
  const { name } = file;
  const text = await textOf(file);
  if (/\.md$/i.test(name)) return workspace.openLesson(readLesson(name.slice(0, -3), text));
  if (/\.[ct]sv$/i.test(name)) return workspace.offerTable(text);
  const { source, format } = await ask<Imported>({
    action: "import",
    text,
    name,
    source: workspace.exploration.source.value,
  });
  if (format === "evid") workspace.type(source);
  else workspace.openText(source);
}

/** Observations and data come last, since they add to the model. What was open stays among the drafts. */
export async function openFiles(workspace: Workspace, files: File[]): Promise<void> {
  const isAddition = ({ name }: File) => Number(/\.(evid|[ct]sv)$/i.test(name));
  for (const file of files.toSorted((a, b) => isAddition(a) - isAddition(b))) {
    try {
      await openFile(workspace, file);
    } catch (failure) {
      workspace.warn(`\`${file.name}\` was not opened. ${placed(failure as ModelError)}`);
      return;
    }
  }
}
