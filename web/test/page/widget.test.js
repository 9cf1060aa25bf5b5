import assert from "node:assert/strict";
import axe from "axe-core";
import { hostPage, serveSite } from "./server.js";
import { eventually, hostedTest, shows, User } from "./support.js";

const sign = (name) =>
  `\n    ${name} ~ Normal(0, 1)\n    t ~ Normal(${name}, 1)\n    observe t > 0\n`;
const step = (widget) => widget.getByRole("button", { name: "Step", exact: true });

async function visit(context, body, files) {
  const site = await serveSite({ "host.html": hostPage(body), ...files });
  const page = await context.newPage();
  await page.goto(`${site.url}host.html`);
  return page;
}

hostedTest(
  "twenty widgets share one engine, start in view, and free it when removed",
  async (context) => {
    const page = await visit(
      context,
      Array.from({ length: 20 }, (_, i) => `<factor-scope>${sign(`n${i}`)}</factor-scope>`).join(
        "",
      ),
    );
    const widgets = page.locator("factor-scope");
    await shows(widgets.first(), "n0");
    await widgets.first().locator(".variable").first().waitFor();
    assert.equal(await widgets.last().locator(".variable").count(), 0);
    for (let i = 0; i < 20; i++) {
      await widgets.nth(i).scrollIntoViewIfNeeded();
      await step(widgets.nth(i)).click();
      await shows(widgets.nth(i).locator(".step"), "Step 1");
    }
    assert.equal(page.workers().length, 1);
    await page.evaluate(() => document.body.replaceChildren());
    await eventually(() => assert.equal(page.workers().length, 0));
    assert.equal(
      await page.evaluate(
        async () => (await Factorscope.solve("x ~ Normal(3, 1)")).marginals.x.mean,
      ),
      3,
    );
  },
);

hostedTest("attributes choose the model, the method, the step and the panels", async (context) => {
  const page = await visit(
    context,
    `<factor-scope id="a" example="wet-grass" method="meanfield" step="2" panels="step model" theme="dark"></factor-scope>
    <factor-scope id="b" src="sign.model" step="end" panels="graph" editable></factor-scope>
    <factor-scope id="c" src="missing.model" panels=""></factor-scope>`,
    { "sign.model": sign("x").replaceAll("\n", "\r\n") },
  );
  await shows(page.locator("#a .step"), "Step 2 · Mean-field update");
  assert.equal(await page.locator("#a").getByLabel("Factor graph").count(), 0);
  assert.equal(await page.locator("#a textarea").isEditable(), false);
  assert.equal(
    await page.locator("#a .widget").evaluate((box) => getComputedStyle(box).colorScheme),
    "dark",
  );
  await shows(page.locator("#b .graph"), "0.564 ± 0.83");
  await page.locator("#b textarea").fill("other ~ Normal(0, 1)");
  await shows(page.locator("#b .graph"), "other");
  await page.locator("#c").scrollIntoViewIfNeeded();
  await shows(
    page.locator("#c .problem"),
    "missing.model could not be loaded: the server answered 404",
  );
  await page.locator("#a").evaluate((widget) => widget.setAttribute("example", "noisy-sign"));
  await shows(page.locator("#a .problem, #a .step"), "t");
});

hostedTest(
  "a widget reports its steps, takes keys only when focused, and survives a move",
  async (context) => {
    const page = await visit(
      context,
      `<script>seen = []; keys = 0;
    addEventListener("factorscope-step", (event) => seen.push(event.detail.step)); addEventListener("keydown", () => keys++)</script>
    <factor-scope>${sign("x")}</factor-scope><div></div>`,
    );
    const widget = page.locator("factor-scope");
    await step(widget).click({ trial: true });
    await page.keyboard.press("ArrowRight");
    await step(widget).click();
    await shows(widget.locator(".step"), "Step 1");
    await page.keyboard.press("ArrowRight");
    await eventually(async () =>
      assert.deepEqual(await page.evaluate(() => [seen, keys]), [[0, 1, 2], 1]),
    );
    await widget.evaluate((element) => document.querySelector("div").append(element));
    await shows(widget.locator(".step"), "Step 2");
    const mean = await widget.evaluate(async (element) => {
      await element.seek(Infinity);
      return (await element.result()).marginals.x.mean;
    });
    assert.ok(Math.abs(mean - 1 / Math.sqrt(Math.PI)) < 1e-12);
  },
);

hostedTest("styles stay on their own side", async (context) => {
  const styles = `<style>html { font-size: 40px; color: red; text-transform: uppercase; letter-spacing: 4px; direction: rtl }</style>`;
  const look = async (head) => {
    const page = await visit(
      context,
      `${head}<factor-scope step="1">${sign("x")}</factor-scope><button>Host</button>`,
    );
    await shows(page.locator(".step"), "Step 1");
    const of = (locator) =>
      locator.evaluate((element) =>
        ["fontSize", "color", "textTransform", "letterSpacing", "direction", "borderRadius"].map(
          (name) => getComputedStyle(element)[name],
        ),
      );
    return {
      inside: await of(page.locator(".sentence")),
      outside: await of(page.getByRole("button", { name: "Host" })),
    };
  };
  const [plain, loud] = [await look(""), await look(styles)];
  assert.deepEqual(loud.inside, plain.inside);
  assert.equal(plain.outside.at(-1), "0px");
});

hostedTest("a widget's link opens the explorer on its step", async (context) => {
  const page = await visit(context, `<factor-scope step="5">${sign("height")}</factor-scope>`);
  await shows(page.locator(".step"), "Step 5");
  const href = () => page.getByRole("link").evaluate((link) => link.href);
  await eventually(async () => {
    const user = await User.arrive(context, await href());
    await user.settled();
    assert.equal(await user.timeline.inputValue(), "5");
    await shows(user.editor, "height ~ Normal");
  });
});

hostedTest("the sample course page runs, and is accessible", async (context) => {
  const page = await context.newPage();
  await page.goto(`${(await serveSite()).url}course.html`);
  for (const widget of await page.locator("factor-scope").all()) {
    await widget.scrollIntoViewIfNeeded();
    await widget.getByRole("slider", { name: "Timeline" }).waitFor();
  }
  await shows(page.locator("#sign .step"), "EP site update");
  await shows(page.locator("output"), "You are at step 5.");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
});

hostedTest(
  "edits that are waiting do not reach a model that is opened meanwhile",
  async (context) => {
    const page = await visit(context, `<factor-scope editable>${sign("x")}</factor-scope>`);
    const widget = page.locator("factor-scope");
    await widget.getByRole("combobox", { name: "Schedule" }).waitFor();
    const other = "y ~ Normal(0, 1)\n";
    const source = await widget.evaluate(async (element, text) => {
      const [method, schedule] = element.shadowRoot.querySelectorAll(".method-bar select");
      [method.value, schedule.value] = ["ep", "parallel"];
      for (const choice of [method, schedule]) choice.dispatchEvent(new Event("change"));
      // By now the first is with the engine, and the second has its turn.
      await Promise.resolve();
      element.source = text;
      await element.result();
      return element.source;
    }, other);
    assert.equal(source, other);
  },
);
