import { batch, computed, signal } from "@preact/signals";
import { engineNumber, isStuck, stopEngine } from "../engine/connection";
import type { Edited, ManualStep } from "../engine/editing";
import type { ModelError } from "../engine/model-error";
import type { Truth, Verdict } from "../engine/protocol";
import { END, type Progress, releaseEngine } from "../engine/run";
import { sameStructure } from "../graph/diagram";
import { type Change, EditQueue } from "./edit-queue";
import { lasting } from "./lasting";
import { load, sketchOf } from "./loading";
import { Practice } from "./practice";
import { type Attention, type Drawn, type Link, type Loaded, NO_CHOICE, type Shown } from "./shown";
import { travel } from "./travel";
import { TruthSearch } from "./truth-search";

export type { Drawn, Link, Shown };

/** Where a model is first shown, and how. */
export interface Place {
  view?: string;
  step?: number;
  manual?: number[][];
  practice?: boolean;
  /** Whose values the parameters are to have. */
  student?: string;
}

/** Keeps what is shown in line with the model's text and the step that was asked for. */
export class Exploration {
  readonly source = signal("");
  readonly shown = signal<Shown | null>(null);
  /** Why the text cannot be run. The last good model stays shown meanwhile. */
  readonly problem = signal<ModelError | null>(null);
  /** Set while a long run is under way. */
  readonly progress = signal<Progress | null>(null);
  readonly attention = signal<Attention>({ view: "", ...NO_CHOICE });
  /** What the pointer is on, in a formula or in the graph. */
  readonly pointedAt = signal<Link | null>(null);
  /** The graph of a text that can be read but not run. */
  readonly sketch = signal<Drawn | null>(null);
  /** Why the last thing that the user tried was refused. */
  readonly notice = signal<string | null>(null);
  readonly isByHand = signal(false);
  /** The first end of an edge of q that is being chosen. */
  readonly heldVariable = signal<number | null>(null);
  readonly practice = new Practice();

  private readonly edits = new EditQueue(this.source);
  private readonly truthSearch = new TruthSearch();
  private readonly isWorking = signal(false);

  /** Whether what is shown has yet to catch up. */
  readonly isBusy = computed(() => this.isWorking.value || this.truthSearch.isUnderWay.value);
  /** In practice, the step that is being asked. */
  readonly question = computed(() => {
    const frame = this.shown.value?.frame;
    return (frame?.step !== this.practice.reviewed.value && frame?.question) || null;
  });
  /** The graph lights up the step that is being asked, or else the one just taken. */
  readonly drawn = computed((): Drawn | null => {
    const [shown, focus] = [this.shown.value, this.question.value?.focus];
    return (
      this.sketch.value ?? (shown && focus ? { ...shown, frame: { ...shown.frame, focus } } : shown)
    );
  });
  readonly outline = computed(() => this.drawn.value?.outline);
  /** Whether the graph that is drawn is the text's own. */
  readonly isEditable = computed(
    () =>
      this.drawn.value !== null &&
      (this.problem.value === null || this.drawn.value.source === this.source.value),
  );
  /** An empty model cannot be run, but is no mistake. */
  readonly complaint = computed(() =>
    this.isEditable.value && this.outline.value?.variables === 0 ? null : this.problem.value,
  );
  readonly isLive = computed(() => this.shown.value !== null && this.problem.value === null);
  /** False while the text has changed and its run has yet to be shown. */
  readonly isCurrent = computed(() => this.drawn.value?.source === this.source.value);
  /** Whether that has been so for long enough to say so. Most changes are answered sooner. */
  readonly isStale = lasting(
    computed(() => !this.isCurrent.value),
    250,
  );
  readonly isStuck = computed(() => isStuck.value && this.isBusy.value);
  readonly isAtEnd = computed(() => this.shown.value?.frame.status !== "running");

  private target = 0;
  /** The text that was last tried, or null if it must be tried afresh. */
  private attempted: string | null = "";
  /** Where the next model is to be shown, if not where this one is. */
  private landing: number | null = 0;
  private readonly manualSteps: ManualStep[] = [];
  private openingSteps: number[][] = [];
  private frameDue = false;
  private hasReopened = false;
  private found: Loaded | null = null;
  private working: Promise<void> | null = null;

  constructor(private readonly seeksTruth = true) {}

  get isGliding(): boolean {
    return this.edits.isGliding;
  }

  /** Shows another model. */
  open(source: string, place: Place = {}): Promise<void> {
    const { view = "", step = 0, manual = [], student = "", practice = student !== "" } = place;
    this.reloadAt(step, manual);
    this.edits.clear();
    this.manualSteps.length = 0;
    this.isByHand.value = false;
    this.attention.value = { view, ...NO_CHOICE };
    this.practice.isOn.value = practice;
    this.practice.expectValuesOf(student);
    this.practice.restart();
    if (student) this.edits.add({ kind: "student", student });
    return this.revise(source);
  }

  /** Where only numbers have changed, the run keeps its place. */
  revise(source: string): Promise<void> {
    this.hasReopened = false;
    this.source.value = source;
    return this.catchUp();
  }

  /** Has the engine change the text. Gives what that made, if anything, or undefined if nothing was done. */
  async edit(edit: Change): Promise<Edited["select"] | undefined> {
    const waiting = this.edits.add(edit);
    await this.catchUp();
    return waiting.result?.select;
  }

  /** The same, and then runs to the end, to show what the change comes to. Practice keeps that hidden. */
  async editAndRun(edit: Change): Promise<void> {
    if (!this.practice.isOn.value) this.reloadAt(END);
    await this.edit(edit);
  }

  goTo(step: number): Promise<void> {
    const from = this.target;
    if (!this.isCurrent.value && step === END) this.landing = END;
    else if (this.isLive.value)
      this.target = Math.max(0, Math.min(step, this.shown.value?.frame.end ?? END));
    this.practice.noteMove(from, this.target);
    return this.attend({ pass: -1 });
  }

  move(steps: number): Promise<void> {
    return this.goTo((this.progress.value?.step ?? this.target) + steps);
  }

  /** One step on. In practice, a step that is shown worked gives way to the next question first. */
  step(): Promise<void> {
    if (this.practice.reviewed.value !== this.target || this.isAtEnd.value) return this.move(1);
    this.practice.ask();
    return this.attend({ pass: -1 });
  }

  /** To the next end of a sweep in that direction. */
  sweep(direction: 1 | -1): Promise<void> {
    const bounds = this.shown.value?.frame.sweepBounds;
    return this.goTo((direction > 0 ? bounds?.next : bounds?.previous) ?? 0);
  }

  /** A run stops between its slices. Work that has no slices, such as reading a huge model, ends with its engine. */
  stop(): Promise<void> {
    if (this.isStuck.value) {
      this.target = this.shown.value?.frame.step ?? 0;
      this.truthSearch.cancel();
      stopEngine();
    }
    return this.move(0);
  }

  /** Makes this the next step. */
  send(step: ManualStep): Promise<void> {
    this.manualSteps.push(step);
    return this.attend({ pass: -1 });
  }

  setByHand(byHand: boolean): Promise<void> {
    this.isByHand.value = byHand;
    return this.attend({});
  }

  attend(change: Partial<Attention>): Promise<void> {
    this.attention.value = { ...this.attention.value, ...change };
    this.frameDue = true;
    return this.catchUp();
  }

  /** The model is opened afresh, since the engine may know too much of this run. A finished one restarts. */
  setPractice(isOn: boolean): Promise<void> {
    this.practice.isOn.value = isOn;
    this.practice.student.value = "";
    this.practice.restart();
    this.reloadAt(isOn && this.isAtEnd.value ? 0 : this.target, this.shown.value?.frame.manual);
    return this.catchUp();
  }

  /** Draws that student's values for the parameters, at the same step. */
  async setStudent(student: string): Promise<void> {
    this.reloadAt(this.target, this.shown.value?.frame.manual);
    this.practice.expectValuesOf(student);
    if ((await this.edit({ kind: "student", student })) === undefined)
      this.practice.expectValuesOf("");
  }

  /** A right prediction takes the step. Rejects if some field cannot be read. */
  async check(prediction: Factorscope.Prediction): Promise<void> {
    await this.working;
    const [shown, question] = [this.shown.value, this.question.value];
    if (!shown || !question || !this.isLive.value) return;
    const verdict = await shown.run.ask<Verdict>("check", { prediction });
    if (shown.run !== this.shown.value?.run || this.target !== shown.frame.step) return;
    this.practice.noteVerdict(question.step, verdict);
    if (verdict.correct) await this.move(1);
  }

  /** Opens one more line of the step that is being asked. */
  hint(): Promise<void> {
    this.practice.noteHint(this.target + 1);
    return this.attend({});
  }

  /** Frees the model in the engine. */
  async close(): Promise<void> {
    this.target = 0;
    await this.working;
    this.truthSearch.cancel();
    await this.shown.value?.run.close();
    releaseEngine();
  }

  private reloadAt(step: number, manual: number[][] = []): void {
    [this.attempted, this.landing, this.openingSteps] = [null, step, manual];
  }

  /** Requests that arrive while the engine is busy collapse into the latest. */
  private catchUp(isByUser = true): Promise<void> {
    this.isWorking.value = true;
    if (isByUser) this.notice.value = null;
    this.working ??= Promise.resolve().then(async () => {
      while (!this.edits.isEmpty || this.attempted !== this.source.value || this.frameDue)
        await this.advance();
      this.working = null;
      batch(() => {
        this.progress.value = null;
        this.isWorking.value = false;
      });
    });
    return this.working;
  }

  private async advance(): Promise<void> {
    await this.edits.apply(this.refuse);
    const [source, shown] = [this.source.value, this.shown.value];
    const changed = this.attempted !== source;
    const manualSteps = this.manualSteps.splice(0);
    const engine = engineNumber;
    this.attempted = source;
    this.frameDue = false;
    try {
      if (changed) await this.replace(source);
      else if (shown && this.isLive.value) {
        for (const step of manualSteps) await this.insert(shown, step);
        await this.show(this.found?.run === shown.run ? this.found : shown);
      }
    } catch (problem) {
      if (!changed && shown?.run.isLost && !this.hasReopened) {
        // Once for each text, since the same step may well bring the next engine down too.
        this.hasReopened = true;
        this.reloadAt(this.target, shown.frame.manual);
      } else await this.complain(source, problem as ModelError, engine === engineNumber);
    }
  }

  private async complain(source: string, problem: ModelError, canSketch: boolean): Promise<void> {
    const sketch = canSketch ? await sketchOf(source) : null;
    if (source !== this.source.value) return;
    batch(() => {
      this.problem.value = problem;
      if (sketch) this.sketch.value = sketch;
    });
  }

  private insert({ run }: Shown, step: ManualStep): Promise<unknown> {
    return run
      .ask("send", { ...step, step: this.target })
      .then(() => this.practice.noteMove(this.target, ++this.target), this.refuse);
  }

  private readonly refuse = ({ message }: Error): void => {
    this.notice.value = message;
  };

  /** Shows a text's run in place of the last. Its truth follows, unless that is easy. */
  private async replace(source: string): Promise<void> {
    const before = this.shown.value;
    const manual = this.openingSteps;
    this.openingSteps = [];
    const isPractice = this.practice.isOn.value;
    const wantsTruth = this.seeksTruth && !isPractice;
    const model = await load(source, {
      manual,
      isPractice,
      withEasyTruth: wantsTruth && this.truthSearch.wasEasy,
      earlier: before?.outline,
    });
    try {
      const alike = before !== null && sameStructure(before.outline, model.outline);
      const ended = this.target > 0 && this.target === before?.frame.end;
      this.target = this.landing ?? (!alike ? 0 : ended ? END : this.target);
      if (this.attempted === source) this.landing = null;
      if (model.outline.variables !== before?.outline.variables)
        this.attention.value = { ...this.attention.value, ...NO_CHOICE };
      if (source !== before?.source) this.practice.restart();
      if (this.attempted === source) this.practice.noteValues(model.outline.parameters);
      await this.show(model);
      if (wantsTruth && !model.truth)
        this.truthSearch.begin(model, alike, (truth) => this.addTruth(model, truth));
      else this.truthSearch.cancel();
    } finally {
      (this.shown.value?.run === model.run ? before?.run : model.run)?.close();
    }
  }

  private addTruth(model: Loaded, truth: Truth): void {
    this.found = { ...model, truth };
    this.frameDue = true;
    this.catchUp(false);
  }

  private async show(model: Loaded): Promise<void> {
    const target = this.target;
    const { shown, isThere } = await travel(model, {
      target,
      earlier: this.shown.value?.run === model.run ? this.shown.value.frame : null,
      goOn: (progress) => {
        this.progress.value = progress;
        return this.target === target && this.source.value === model.source;
      },
      wishes: () => ({
        ...this.attention.value,
        hints: this.practice.hints,
        isByHand: this.isByHand.value,
      }),
    });
    if (this.target === target && isThere) this.target = shown.frame.step;
    batch(() => {
      this.shown.value = shown;
      this.sketch.value = null;
      this.problem.value = null;
      if (!this.pointedAt.value?.inGraph) this.pointedAt.value = null;
    });
  }
}
