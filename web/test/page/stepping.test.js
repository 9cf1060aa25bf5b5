import assert from "node:assert/strict";
import { eventually, pageTest, shows, squeezed } from "./support.js";

pageTest("the noisy sign shows its site update in order, and Back retraces it", async (user) => {
  await user.openLesson("A noisy sign");
  const seen = [];
  for (let step = 1; step <= 10; step++) {
    await user.press("Step");
    seen.push(await user.step.textContent());
  }
  let rest = squeezed(seen.join());
  const moments = ["1.128", "0.7268"];
  for (const text of [
    "N(0,2)",
    ...moments,
    "N(1.772,1.142)",
    "N(1.772,2.142)",
    "q(x)=N(0.5642,0.6817)",
  ]) {
    assert.ok(rest.includes(text), `${text} does not come next`);
    rest = rest.slice(rest.indexOf(text) + text.length);
  }
  for (const earlier of seen.slice(0, -1).reverse()) {
    await user.press("Back");
    assert.equal(await user.step.textContent(), earlier);
  }
});

pageTest("buttons, keys and the timeline all move through the run", async (user) => {
  await user.press("Sweep");
  await user.isAt(10);
  await user.press("Run to the end");
  await shows(user.status, "Converged in 2 sweeps");
  await user.press("Reset");
  await user.isAt(0);
  for (const [key, step] of [
    ["ArrowRight", 1],
    ["Shift+ArrowRight", 10],
    ["ArrowLeft", 9],
    ["End", 20],
    ["Shift+ArrowLeft", 10],
    ["Home", 0],
  ]) {
    await user.page.keyboard.press(key);
    await user.isAt(step);
  }
  await user.timeline.fill("7");
  await shows(user.step, "Step 7");
});

pageTest("play runs to the end and stops there", async (user) => {
  await user.choose("Steps a second", "100");
  await user.button("Play").click();
  await user.isAt(20);
  await user.button("Play").waitFor();
});

pageTest("a long run reports its progress and can be stopped", async (user) => {
  await user.type(`var x[1..3000] in {-1, 1}
for i in 1..3000 { factor exp(0.001 * x[i])
  factor exp(0.3 * x[i] * x[i % 3000 + 1]) }
infer meanfield damping=0.99999 sweeps=1000000`);
  await user.button("Run to the end").click();
  await shows(user.status, "Running sweep");
  await user.press("Stop");
  const stopped = Number(await user.timeline.inputValue());
  assert.ok(stopped > 0);
  await user.press("Step");
  await user.isAt(stopped + 1);
});

pageTest("method and schedule are written into the model", async (user) => {
  await user.choose("Method", "meanfield");
  await user.choose("Schedule", "parallel");
  await shows(user.editor, "infer meanfield schedule=parallel");
  await user.press("Step");
  await shows(user.step, "Mean-field update");
});

pageTest("a run that cycles is not called converged", async (user) => {
  await user.type(`var a, b in {-1, 1}
factor exp(2 * a * b)
init a = [0.1, 0.9]
init b = [0.9, 0.1]
infer meanfield schedule=parallel`);
  await user.press("Run to the end");
  await shows(user.status, "Oscillating");
});

pageTest("a symbol and its edge light up together", async (user) => {
  await user.press("Step", 4);
  await user.step.locator(".incoming[data-link]").first().hover();
  await eventually(async () =>
    assert.match(await user.graph.locator(".pointed").getAttribute("d"), /^M/),
  );
  assert.ok((await user.step.locator("[data-lit]").count()) > 1);
});

pageTest("steps go on while a slow truth is sought in a worker of its own", async (user) => {
  await user.press("Lessons");
  await user.button("Finding clusters").click();
  await shows(user.views, "being sought");
  // Both at once, in the page, since the truth may arrive at any moment.
  const truthAtFirstStep = await user.page.evaluate(async () => {
    document.querySelector('[aria-label="Step"]').click();
    while (document.querySelector('[aria-label="Timeline"]').value !== "1")
      await new Promise((resume) => setTimeout(resume));
    return document.querySelector(".score").textContent;
  });
  assert.match(truthAtFirstStep, /being sought/);
  await user.settled();
  await shows(user.views, "true log Z");
  assert.equal(user.page.workers().length, 2);
});
