import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, pageTest, shows, siteUrl } from "./support.js";

const AWKWARD = String.raw`# \end{document} ${"```"} <b>
var "a\b{c}", "$5 & 50% #1" in {"<5", "x_1^2 ~"}
var 雨, Ω in {"it's", "*[y](z)*"}
factor "a\b{c}" == "$5 & 50% #1" ? 3 : 1
factor 雨 == Ω and "a\b{c}" == "<5" ? 2 : 1
infer bp`;

async function downloaded(user, button) {
  const [download] = await Promise.all([user.page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

const inDialog = (user, name) => user.page.getByRole("dialog").getByRole("button", { name });

async function openWithRange(user, range) {
  await user.press("Save");
  for (const [end, step] of (range ?? []).entries())
    await user.page.getByLabel(end ? "to step" : "From step").fill(String(step));
}

async function saved(user, name, range) {
  await openWithRange(user, range);
  return String(await downloaded(user, inDialog(user, name)));
}

/** What can be checked with no TeX: groups and environments close, and no character is left raw. */
function assertSoundTex(text) {
  const code = text
    .replace(/\\other\{[^}]+\}/g, "")
    .replace(/\\[\\{}$&%#_]/g, "")
    .replace(/^%.*/gm, "");
  const open = [];
  for (const [mark, begin, end] of code.matchAll(/\\begin\{(.+?)\}|\\end\{(.+?)\}|[{}]/g)) {
    if (begin || mark === "{") open.push(begin ?? "group");
    else assert.equal(open.pop(), end ?? "group");
  }
  assert.deepEqual(open, []);
  const body = code.slice(code.indexOf("\\begin{document}"));
  assert.doesNotMatch(body, /[%#]|[^\n -~À-ž–’]|undefined|NaN|\d\.?\de[-+]\d+[,)]/);
  assert.equal(body.split("$").length % 2, 1);
  assert.equal(body.match(/\\left\(/g)?.length, body.match(/\\right\)/g)?.length);
}

/** As another program would read it, with none of the page's styles. */
function parsed(user, svg) {
  assert.doesNotMatch(svg, /var\(|class=|color\(|NaN/);
  return user.page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    return {
      isSound: !file.querySelector("parsererror"),
      texts: [...file.querySelectorAll("text")].map((each) => each.textContent),
    };
  }, svg);
}

pageTest(
  "a range of steps is worked in LaTeX and Markdown, and the page stays put",
  async (user) => {
    await user.openLesson("A noisy sign");
    await user.press("Step", 2);
    const latex = await saved(user, /^LaTeX/, [5, 7]);
    assertSoundTex(latex);
    assert.deepEqual(latex.match(/(?<=subsection\*\{Step )\d+/g), ["5", "6", "7"]);
    assert.ok(latex.includes(String.raw`\mathrm{N} ( 1.772 , 1.142 )`));
    assert.ok(latex.match(/\\begin\{tikzpicture\}/g).length > 4);
    const markdown = await saved(user, /^Markdown/, [1, 100]);
    assert.match(markdown, /^Expectation propagation, steps 1 to 20\./m);
    assert.match(markdown, /\| \$x\$ \| mean \| 0\.56419 \| 0\.56419 \|/);
    assert.equal(markdown.match(/^### The rule/gm).length, 3);
    await user.isAt(2);
  },
);

pageTest("every method's steps export", async (user) => {
  for (const method of ["bp", "maxproduct", "ep", "meanfield", "exact", "importance"]) {
    await user.choose("Method", method);
    const latex = await saved(user, /^LaTeX/, [1, 4]);
    assertSoundTex(latex);
    assert.match(latex, /Step 4 /, method);
  }
});

pageTest("a range that is too long, backwards or past the end is refused", async (user) => {
  const refusals = [
    [[1, 201], "the limit is 200"],
    [[5, 2], "the smaller first"],
    [["", 2], "whole numbers"],
    [[900, 901], "The run ends at step"],
  ];
  for (const [range, reason] of refusals) {
    await openWithRange(user, range);
    await inDialog(user, /^Markdown/).click();
    await shows(user.page.getByRole("dialog").locator(".problem"), reason);
    await user.press("Close");
  }
});

pageTest("practice exports no step that is yet to be answered", async (user) => {
  await user.press("Step", 2);
  await user.press("Practise");
  assert.match(await saved(user, /^Markdown/), /steps 1 to 2\./);
  await openWithRange(user, [1, 3]);
  await inDialog(user, /^Markdown/).click();
  await shows(user.page.getByRole("dialog").locator(".problem"), "In practice");
});

pageTest("names stay text in every format", async (user) => {
  await user.type(AWKWARD);
  const latex = await saved(user, /^LaTeX/);
  assertSoundTex(latex);
  assert.ok(latex.includes(String.raw`a\textbackslash{}b\{c\}`));
  assert.ok(latex.includes(String.raw`\other{雨}{96E8}`));
  assertSoundTex(await saved(user, /^TikZ/));
  const markdown = await saved(user, /^Markdown/);
  assert.ok(markdown.includes(`\`\`\`\`\n${AWKWARD}\n\`\`\`\``));
  const prose = markdown.replace(/^(`{3,})\n.*?^\1$/gms, "").replace(/\\./g, "");
  assert.doesNotMatch(prose, /<\w|\]\(|\*/);
  const { isSound, texts } = await parsed(user, await saved(user, /^SVG A/));
  assert.ok(isSound);
  for (const name of [String.raw`a\b{c}`, "$5 & 50% #1", "雨", "Ω"])
    assert.ok(texts.includes(name), name);
});

pageTest(
  "the graph and a plot are light files, even from a dark page",
  async (user) => {
    await user.openLesson("A noisy sign");
    await user.press("Run to the end");
    const graph = await saved(user, /^SVG A/);
    assert.ok((await parsed(user, graph)).texts.includes("0.564 ± 0.83"));
    assert.match(graph, /<text[^>]* fill="rgb\(32,33,41\)"/);
    await user.press("Save");
    await user.page.getByLabel("As of this step").uncheck();
    const png = await downloaded(user, inDialog(user, /^PNG/));
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    assert.equal(png.readUInt32BE(16), 3 * Number(graph.match(/ width="(\d+)"/)[1]));
    const plot = await downloaded(user, user.views.getByRole("button", { name: /^SVG of/ }));
    const { isSound, texts } = await parsed(user, String(plot));
    assert.ok(isSound && texts.includes("belief q") && texts.includes("−2"), texts.join());
    assert.match(String(plot), /belief q<\/text><svg[^>]*><path[^>]* fill="rgb\(75,78,198\)"/);
  },
  { colorScheme: "dark" },
);

pageTest("a grid too large for nodes is saved as an image", async (user) => {
  await user.type(
    "var s[1..40, 1..40] in {-1, 1}\nfor i in 1..40 { for j in 1..40 {\nfactor exp(s[i, j] * s[i % 40 + 1, j])\nfactor exp(s[i, j] * s[i, j % 40 + 1])\n} }\ninfer meanfield",
  );
  assert.match(await saved(user, /^SVG A/), /<image [^>]*href="data:image\/png.*Means, from/);
});

pageTest("the marginals are saved as JSON, with a word for an infinite variance", async (user) => {
  await user.openLesson("A noisy sign");
  await user.press("Step");
  const { step, marginals } = JSON.parse(await saved(user, /^Marginals as JSON/));
  assert.deepEqual([step, marginals.x.variance, marginals.v.variance], [1, 1, "Infinity"]);
});

pageTest("the page prints without its buttons, and a print view prints alone", async (user) => {
  await user.press("Step", 3);
  await user.page.emulateMedia({ media: "print" });
  assert.ok((await user.step.isVisible()) && !(await user.button("Step").isVisible()));
  await user.page.emulateMedia({ media: "screen" });
  await user.press("Save");
  await inDialog(user, /^Print view/).click();
  const handout = user.page.locator(".handout");
  await shows(handout, "After step 3");
  await user.page.emulateMedia({ media: "print" });
  assert.ok((await handout.isVisible()) && !(await user.main.isVisible()));
  const pages = String(await user.page.pdf()).match(/\/Type \/Page\b/g).length;
  assert.ok(pages >= 2 && pages <= 3, `${pages} pages`);
});

browserTest("a frame that forbids downloads shows the text instead", async (context) => {
  const page = await context.newPage();
  await page.goto(siteUrl("course.html"));
  await page.setContent(
    `<iframe sandbox="allow-scripts" width="1300" height="800" src="${siteUrl("index.html")}"></iframe>`,
  );
  const frame = page.frameLocator("iframe");
  await frame.locator('.centre[aria-busy="false"]').waitFor();
  await frame.getByRole("button", { name: "Save", exact: true }).click();
  await frame.getByRole("button", { name: /^Markdown/ }).click();
  assert.match(await frame.getByLabel("copy it from here").inputValue(), /^# Why is the grass wet/);
});

pageTest(
  "wide formulas break to fit a phone",
  async (user) => {
    for (const [lesson, step] of [
      ["Rating players", 6],
      ["Finding clusters", 10],
      ["A signal in clutter", 31],
    ]) {
      await user.openLesson(lesson);
      await user.slide("Timeline", step);
      const overflows = await user.step
        .locator(".formula")
        .evaluateAll((all) => all.map((line) => line.scrollWidth - line.clientWidth));
      assert.ok(overflows.length > 2 && Math.max(...overflows) <= 1, `${lesson}: ${overflows}`);
    }
  },
  { viewport: { width: 390, height: 2400 } },
);
