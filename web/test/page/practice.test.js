import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { inProject } from "../../scripts/paths.js";
import { hostPage, serveSite } from "./server.js";
import { eventually, hostedTest, pageTest, shows, User } from "./support.js";

const box = (scope, name) => scope.getByRole("textbox", { name, exact: true });

async function answer(scope, entries) {
  for (const [name, text] of Object.entries(entries)) await box(scope, name).fill(text);
  await box(scope, Object.keys(entries).at(-1)).press("Enter");
}

/** All that is in the document but for its scripts and styles, attributes included. */
const markup = (user) => user.page.locator("body > div").innerHTML();

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** The mean and variance of each message in a sweep. The seventh is the site. */
const SIGN = [
  ["0", "1"],
  ["0", "1"],
  ["0", "1"],
  ["0", "1"],
  ["0", "1 + 1"],
  ["0", "2"],
  ["sqrt(pi)", "pi - 2"],
  ["1.77", "1.14"],
  ["sqrt(pi)", "pi - 1"],
  ["1.772", "2.142"],
];

pageTest("a student completes the noisy sign", async (user) => {
  await user.openLesson("A noisy sign");
  await user.press("Practise");
  await shows(user.step, "not an examination");
  for (const [step, [mean, variance]] of [...SIGN, ...SIGN].entries()) {
    await shows(user.step, `Step ${step + 1} ·`);
    if (step === 6) {
      await answer(user.step, { mean: "2/sqrt(pi)", variance: "2 - 4/pi" });
      await shows(user.step, "Divide by the cavity");
      await answer(user.step, { mean, variance: "sqrt(pi - 2)" });
      await shows(user.step, "standard deviation");
      await answer(user.step, { mean, variance: "5" });
      await shows(user.step, "Only the mean is right");
      await answer(user.step, { mean: "<b>(", variance });
      await shows(user.step, "In the mean <b>(, a number is missing");
      await assertAccessible(user.page);
      await user.isAt(6);
    }
    await answer(user.step, { mean, variance });
    await shows(user.step, "Right.");
    await user.isAt(step + 1);
    if (step < 19) await user.page.keyboard.press("Enter");
  }
  await shows(user.step, "That was the last step");
  await shows(user.step, "19 right, 1 with help");
  await shows(user.views, "0.56419");
});

pageTest("nothing on the page gives the next step away, until hints do", async (user) => {
  // The site, the beliefs that follow from it, and the truth, to the digits that captions have.
  const ahead = /\b(1\.77|1\.14|1\.128|1\.13 |0\.564|0\.7268|0\.6817)/;
  const withoutShapes = async () =>
    (await markup(user)).replace(/ (d|transform|viewBox|style|c?[xy][12]?)="[^"]*"/g, "");
  await user.openLesson("A noisy sign");
  await user.press("Run to the end");
  assert.match(await withoutShapes(), ahead);
  await user.press("Practise");
  await user.timeline.fill("10");
  await user.timeline.fill("6");
  await shows(user.step, "Step 7 ·");
  for (const tab of await user.views.locator(".tabs button").allTextContents()) {
    await user.press(tab);
    assert.doesNotMatch(await withoutShapes(), ahead, tab);
    assert.equal(await user.main.locator(".truth").count(), 0, tab);
  }
  for (let lines = 3; lines <= 6; lines++) {
    await user.press("Hint");
    assert.equal(await user.step.locator(".formula").count(), lines);
  }
  assert.doesNotMatch(await withoutShapes(), ahead);
  await user.press("Hint", 3);
  await shows(user.step, "1.128");
  await user.press("Step");
  await shows(user.step, "N(1.772, 1.142)");
  await shows(user.step, "1 shown");
  await user.press("Practise");
  await shows(user.views, "true log Z");
});

const FAMILIES = `data y = [1, 3]
p ~ Dirichlet([1, 2, 3])
for n in 1..2 { y[n] ~ Categorical(p) }
bias ~ Beta(2, 3)
t ~ Gamma(shape=2, rate=4)
w ~ MvNormal([1, 2], covariance=[[2, 1], [1, 3]])
var a, b in {no, yes}
factor a == b ? 4 : 1
infer meanfield q(w) q(a, b)`;

pageTest("every family and group has its boxes", async (user) => {
  await user.type(FAMILIES);
  await user.press("Practise");
  for (const entries of [
    { "concentration of p₁": "2", "concentration of p₂": "2", "concentration of p₃": "4" },
    { a: "2", b: "3" },
    { shape: "2", rate: "4" },
    { "mean of w₁": "1", "variance of w₁": "2", "mean of w₂": "2", "variance of w₂": "3" },
    {
      "a, b = no, no": "0.4",
      "a, b = no, yes": "0.1",
      "a, b = yes, no": "0.1",
      "a, b = yes, yes": "0.4",
    },
  ]) {
    await answer(user.step, entries);
    await user.press("Next question");
  }
  await shows(user.step, "5 right");
});

const HOMEWORK = `param m = 1 in [-2, 2]
param noise = 1 in [0.5, 3]
x ~ Normal(m, variance=noise)
observe x > 0
infer ep`;

function keysOf(source, students) {
  const folder = mkdtempSync(join(tmpdir(), "factorscope-"));
  try {
    writeFileSync(join(folder, "homework.model"), source);
    const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";
    const command = ["keys", join(folder, "homework.model"), "--json", "--students", students];
    const { stdout } = spawnSync(java, ["-jar", inProject("target/factorscope.jar"), ...command]);
    return JSON.parse(stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

pageTest("a homework link gives each student the numbers of their key", async (user, context) => {
  await user.type(HOMEWORK);
  await user.press("Share");
  const link = await box(user.page, "Homework link").inputValue();
  const [byLink, byTyping] = keysOf(HOMEWORK, "17,Zoë & co");
  assert.notDeepEqual(byLink.parameters, byTyping.parameters);
  for (const key of [byLink, byTyping]) {
    const student = await User.arrive(context, key === byLink ? `${link}&student=17` : link);
    if (key === byTyping) {
      await answer(student.step, { "Your student number": key.student });
      await eventually(() => assert.match(student.page.url(), /&student=Zo/));
      await student.page.reload();
    }
    await shows(student.editor, `param m = ${key.parameters.m} in`);
    for (const {
      answer: { mean, variance },
    } of key.steps) {
      await answer(student.step, { mean: mean.toPrecision(3), variance: variance.toPrecision(3) });
      await student.press("Next question");
    }
    await shows(student.step, `${key.steps.length} right`);
    await student.replace(/m = \S+/, "m = 0");
    assert.equal(await box(student.step, "Your student number").inputValue(), "");
  }
});

hostedTest("a widget and a script can set practice", async (context) => {
  const site = await serveSite({
    "host.html": hostPage(`<factor-scope student="17" panels="graph">${HOMEWORK}</factor-scope>`),
  });
  const page = await context.newPage();
  await page.goto(`${site.url}host.html`);
  const widget = page.locator("factor-scope");
  const [, mean, variance] = (
    await page.evaluate((source) => Factorscope.forStudent(source, 17), HOMEWORK)
  ).match(/m = (\S+).*noise = (\S+)/s);
  await shows(widget.locator(".practice-bar"), mean.replace("-", "−"));
  await answer(widget, { mean, variance });
  await shows(widget.locator(".step"), "Right.");
  await widget.evaluate((element) => element.removeAttribute("student"));
  await widget.locator(".step").waitFor({ state: "detached" });

  const replies = await page.evaluate(async () => {
    const session = await Factorscope.open("x ~ Normal(0, 1)\ny ~ Normal(x, 1)\ninfer bp");
    const replies = [await session.question(), await session.check({ mean: 0, sd: "2" })];
    while ((await session.question()).title !== "y → f2") await session.step();
    replies.push(await session.check({ family: "normal", mean: 0, variance: Infinity }));
    await session.run();
    return [...replies, await session.question(), await session.check({}).catch(String)];
  });
  assert.deepEqual(replies.slice(0, 4), [
    { step: 1, title: "f1 → x", family: "normal", variables: ["x"], states: null },
    { correct: false, mistake: null },
    { correct: true, mistake: null },
    null,
  ]);
  assert.match(replies[4], /The run has ended/);
});
