import { engineNumber } from "../engine/connection";
import type { ModelError } from "../engine/model-error";
import type { Truth } from "../engine/protocol";
import { count } from "../ui/format";
import { Attempts } from "./attempts";
import { Choices } from "./choices";
import type { Display } from "./display";
import { HandSteps } from "./hand-steps";
import { areAlike, statementsOf } from "./likeness";
import { load, sketchOf } from "./loading";
import { Moves } from "./moves";
import { Position } from "./position";
import type { Loaded, Place } from "./shown";
import { travel } from "./travel";
import type { TruthSearch } from "./truth-search";
import { warmUp } from "./warm-up";

export interface Host {
  display: Display;
  /** Null where no truth is wanted. */
  truthSearch: TruthSearch | null;
  /** Asks for another call of `advance`. */
  again(): void;
}

/**
 * The runs of one text, from its opening through all its edits. Each opening has its own, so that
 * what the engine still has in hand for the last cannot disturb it.
 */
export class Visit {
  readonly position: Position;
  readonly choices: Choices;
  readonly moves: Moves;
  private readonly handSteps: HandSteps;
  private readonly attempts = new Attempts();
  /** The last that could be run. */
  private model: Loaded | null = null;

  constructor(
    private readonly host: Host,
    { view = "", step = 0, manual = [], chosen = {} }: Place = {},
  ) {
    this.position = new Position(step);
    this.choices = new Choices(view, chosen);
    this.handSteps = new HandSteps(manual);
    this.moves = new Moves(host.display, this.position, this.handSteps, this.choices);
  }

  /** Shows the text's run if that is new, and else the step that has been asked for. */
  async advance(): Promise<void> {
    const { display, again } = this.host;
    const [source, isPractice] = [display.source.value, display.practice.isOn.value];
    const [engine, shown] = [engineNumber, display.shown.value];
    const isNew = this.attempts.begin(source, isPractice);
    try {
      if (isNew) await this.replace(source, isPractice);
      else if (shown && this.model && display.isLive.value) {
        await this.moves.makeFrom(shown);
        await this.choices.nameIn(this.model);
        await this.show(this.model);
      } else this.moves.clear();
      if (this.moves.areWaiting) again();
    } catch (problem) {
      display.progress.value = null;
      if (!isNew && this.model?.run.isLost && this.attempts.allowRetry(source)) return again();
      const sketch = engine === engineNumber ? await sketchOf(source) : null;
      if (source !== display.source.value) return this.attempts.forget();
      this.moves.clear();
      display.complain(problem as ModelError, sketch);
    }
  }

  /** Shows a text's run in place of the last. Its truth follows, unless that is easy. */
  private async replace(source: string, isPractice: boolean): Promise<void> {
    const { display, truthSearch } = this.host;
    const replaced = display.shown.value;
    const manual = this.handSteps.takeStored();
    const search = isPractice ? null : truthSearch;
    const model = await load(source, {
      manual,
      isPractice,
      withEasyTruth: search?.wasEasy ?? false,
      view: this.choices.now.view,
      earlier: replaced?.outline,
    });
    try {
      const isAlike = this.model !== null && areAlike(this.model, model);
      await (manual.length > 0 ? this.handSteps.readFrom(model) : this.handSteps.carryTo(model));
      await this.choices.carryTo(model, this.model);
      this.takePlaceIn(model, isAlike);
      await this.show(model);
      if (!this.model && model.isShort && display.shown.value?.frame.step === 0)
        warmUp(model, this.choices.now).catch(() => {});
      this.model = model;
      if (search && !model.truth)
        search.begin(model, isAlike, (truth) => this.addTruth(model, truth));
      else truthSearch?.cancel();
    } finally {
      (display.shown.value?.run === model.run ? replaced?.run : model.run)?.close();
    }
  }

  private takePlaceIn(model: Loaded, isAlike: boolean): void {
    const { practice, notice, heldVariable } = this.host.display;
    const { areInUse, firstLeftOut } = this.handSteps;
    const before = this.model;
    this.position.enter(!before || isAlike || areInUse, firstLeftOut);
    if (firstLeftOut !== undefined)
      notice.value = `Step ${count(firstLeftOut)}, which you chose by hand, has no place in this model.`;
    if (!isAlike) heldVariable.value = null;
    if (model.isPractice && before && statementsOf(before.source) !== statementsOf(model.source))
      practice.restart();
  }

  private addTruth(model: Loaded, truth: Truth): void {
    if (this.model !== model) return;
    this.model = { ...model, truth };
    this.host.again();
  }

  private async show(model: Loaded): Promise<void> {
    const { display } = this.host;
    const [{ target }, earlier] = [this.position, display.shown.value];
    const { shown, isThere } = await travel(model, {
      target,
      earlier: earlier?.run === model.run ? earlier.frame : null,
      goOn: (progress) => {
        display.progress.value = progress;
        return this.position.target === target && display.source.value === model.source;
      },
      wishes: () => ({
        attention: this.choices.now,
        chosen: this.choices.chosen,
        hints: display.practice.hints,
        isByHand: display.isByHand.value,
      }),
    });
    if (isThere) this.position.arrive(target, shown.frame);
    display.show(shown);
  }
}
