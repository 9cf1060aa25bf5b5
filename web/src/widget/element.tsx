import styles from "generated:widget-styles";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { solve } from "../engine/api";
import { ModelError } from "../engine/model-error";
import { END } from "../engine/run";
import { fromBase64, type Link, linkOf } from "../share/link";
import { Exploration } from "../state/exploration";
import { Player } from "../state/player";
import { type Appearance, Widget } from "./Widget";

interface Surroundings {
  examples: typeof Factorscope.examples;
  /** In base 64, by family. A shadow root cannot hold fonts of its own. */
  fonts: Record<string, string>;
  /** The address of the full explorer, if it is known. */
  explorer: string;
}

/** The attributes that choose what is run. The others only change how it looks. */
const OF_THE_RUN = ["src", "example", "method", "step", "view", "manual", "practice", "student"];

/** Takes off the indentation that the text has from the HTML around it. */
function dedented(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => `${line.slice(indent)}\n`).join("");
}

async function fetched(address: string): Promise<string> {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return response.text();
  const why = response
    ? `the server answered ${response.status}`
    : "the request failed or is not allowed from this page";
  throw new ModelError({ message: `\`${address}\` could not be loaded: ${why}.` });
}

export function defineWidget({ examples, fonts, explorer }: Surroundings): void {
  let sheet: CSSStyleSheet | undefined;

  function sharedStyles(): CSSStyleSheet {
    if (sheet) return sheet;
    for (const [family, data] of Object.entries(fonts))
      document.fonts.add(new FontFace(family, fromBase64(data)));
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    return sheet;
  }

  class FactorScope extends HTMLElement implements Factorscope.Widget {
    static observedAttributes = [...OF_THE_RUN, "panels", "theme", "editable", "explorer"];

    readonly #root = this.attachShadow({ mode: "open" });
    readonly #appearance = signal(this.#readAppearance());
    readonly #inView = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
      { rootMargin: "300px" },
    );
    readonly #rewritten = new MutationObserver(() => this.#reopen(null));
    #exploration = new Exploration();
    #stop = () => {};
    #turn = 0;
    #opened: Promise<void> | null = null;
    /** Text that stands in for the element's own: one that was set, or edited before a removal. */
    #source: string | null = null;
    #resumeAt: Link | null = null;

    get source(): string {
      return this.#exploration.source.peek() || (this.#source ?? dedented(this.textContent ?? ""));
    }

    set source(text: string) {
      this.#reopen(text);
    }

    async seek(step: number): Promise<void> {
      await this.#start();
      await this.#exploration.goTo(step);
    }

    async result(): Promise<Factorscope.Result> {
      await this.#start();
      const { problem, shown } = this.#exploration;
      if (problem.value) throw problem.value;
      return shown.value ? shown.value.run.ask("result") : solve(this.source);
    }

    connectedCallback(): void {
      const exploration = this.#exploration;
      const player = new Player(exploration);
      const tell = (type: string, detail: unknown) =>
        this.dispatchEvent(
          new CustomEvent(`factorscope-${type}`, { detail, bubbles: true, composed: true }),
        );
      let told = "";
      const stopTelling = effect(() => {
        const [problem, shown] = [exploration.problem.value, exploration.shown.value];
        if (problem) queueMicrotask(() => tell("error", problem));
        if (problem || !shown || told === `${shown.frame.step} ${shown.source}`) return;
        const { step, sweeps, status, logZ, worked } = shown.frame;
        told = `${step} ${shown.source}`;
        queueMicrotask(() =>
          tell("step", {
            step,
            sweeps,
            status,
            logZ,
            sentence: worked?.sentence ?? null,
          } satisfies Factorscope.StepDetail),
        );
      });
      this.#stop = () => {
        stopTelling();
        player.pause();
      };
      this.#root.adoptedStyleSheets = [sharedStyles()];
      render(
        <Widget exploration={exploration} player={player} appearance={this.#appearance} />,
        this.#root,
      );
      this.#inView.observe(this);
      this.#rewritten.observe(this, { childList: true, characterData: true, subtree: true });
    }

    disconnectedCallback(): void {
      const shown = this.#exploration.shown.peek();
      if (shown) [this.#source, this.#resumeAt] = [this.source, linkOf(this.#exploration)];
      this.#inView.disconnect();
      this.#rewritten.disconnect();
      this.#stop();
      render(null, this.#root);
      this.#exploration.close();
      this.#exploration = new Exploration();
      this.#opened = null;
    }

    attributeChangedCallback(name: string): void {
      this.#appearance.value = this.#readAppearance();
      if (OF_THE_RUN.includes(name))
        this.#reopen(name === "src" || name === "example" ? null : this.#source);
    }

    #has(flag: string): boolean {
      return this.hasAttribute(flag) && this.getAttribute(flag) !== "false";
    }

    #readAppearance(): Appearance {
      return {
        panels: this.getAttribute("panels")?.split(/[\s,]+/) ?? null,
        theme: this.getAttribute("theme") ?? "",
        isEditable: this.#has("editable"),
        explorer: this.getAttribute("explorer") ?? explorer,
      };
    }

    #start(): Promise<void> {
      this.#inView.disconnect();
      if (this.isConnected) this.#opened ??= this.#open();
      return this.#opened ?? Promise.resolve();
    }

    #reopen(source: string | null): void {
      [this.#source, this.#resumeAt] = [source, null];
      if (this.#opened) this.#opened = this.#open();
    }

    async #ownText(): Promise<string> {
      const [src, id] = [this.getAttribute("src"), this.getAttribute("example")];
      if (src) return fetched(src);
      const example = examples.find((each) => each.id === id);
      if (id && !example)
        throw new ModelError({
          message: `There is no example \`${id}\`. There are ${examples.map((each) => `\`${each.id}\``).join(", ")}.`,
        });
      return example?.source ?? dedented(this.textContent ?? "");
    }

    #startingPlace() {
      const step = this.getAttribute("step");
      const student = this.getAttribute("student")?.trim() ?? "";
      return {
        step: step === "end" ? END : Math.max(0, Math.floor(Number(step)) || 0),
        view: this.getAttribute("view") ?? "",
        practice: this.#has("practice") || student !== "",
        student,
        manual:
          this.getAttribute("manual")
            ?.match(/\d+,\d+/g)
            ?.map((pair) => pair.split(",").map(Number)) ?? [],
      };
    }

    async #open(): Promise<void> {
      const exploration = this.#exploration;
      const turn = ++this.#turn;
      try {
        const source = this.#source ?? (await this.#ownText());
        if (turn !== this.#turn || exploration !== this.#exploration) return;
        const method = this.#resumeAt === null && this.getAttribute("method");
        const opened = exploration.open(source, this.#resumeAt ?? this.#startingPlace());
        await (method ? exploration.edit({ kind: "method", name: method }) : opened);
      } catch (problem) {
        if (turn === this.#turn) exploration.problem.value = problem as ModelError;
      }
    }
  }

  customElements.define("factor-scope", FactorScope);
}
