// Times the widget in a bare host page.
import { inProject } from "../scripts/paths.js";
import { torus } from "./workloads.js";

/** Runs in the page. The time until it can step, and then that of each step until it is laid out. */
async function timeOne(source) {
  const widget = Object.assign(document.createElement("factor-scope"), { textContent: source });
  const until = (holds) =>
    new Promise((resume) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        widget.getBoundingClientRect();
        resume(performance.now());
      });
      observer.observe(widget.shadowRoot, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    });
  const find = (selector) => widget.shadowRoot.querySelector(selector);
  const button = () => find('[aria-label="Step"][aria-disabled="false"]');
  const added = performance.now();
  document.body.append(widget);
  const opening = (await until(button)) - added;
  const steps = [];
  while (steps.length < 12) {
    await new Promise((resume) => setTimeout(resume, 40));
    const before = find(".step").textContent;
    const start = performance.now();
    button().click();
    steps.push((await until(() => find(".step").textContent !== before)) - start);
  }
  return { opening, steps };
}

const OPENING = "a widget, from added until a step can be taken";
const STEP = "a step in a widget";

export async function* timeWidget(browser, wanted) {
  const trials = [];
  while (trials.length < 3 && [OPENING, STEP].some(wanted)) {
    const page = await browser.newPage();
    await page.addScriptTag({ path: inProject("target/site/factorscope.js") });
    trials.push(await page.evaluate(timeOne, torus(3, "meanfield")));
    await page.close();
  }
  if (wanted(OPENING)) yield [OPENING, trials.map(({ opening }) => opening)];
  if (wanted(STEP)) yield [STEP, trials.flatMap(({ steps }) => steps)];
}
