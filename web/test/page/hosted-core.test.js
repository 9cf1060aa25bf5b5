// Which core runs, wherever the page is.
import assert from "node:assert/strict";
import { wasmFiles } from "../../scripts/wasm.js";
import { serveSite } from "./server.js";
import { eventually, hostedTest, pageTest, shows, User } from "./support.js";

const [WORKER, CORE] = Object.keys(await wasmFiles());
const MODEL = "x ~ Normal(0, 1)\nt ~ Normal(x, 1)\nobserve t > 0\n";

async function aboutSays(user, text) {
  await user.button("About Factorscope").click();
  await shows(user.page.getByRole("dialog"), text);
  await user.page.keyboard.press("Escape");
}

async function takesWasm(user, bound) {
  await user.settled();
  await aboutSays(user, "WebAssembly");
  await user.press("Step");
  await user.type(MODEL.replace("> 0", `> ${bound}`));
  await user.press("Step");
  await shows(user.step, "Step");
  await aboutSays(user, "running as WebAssembly.");
}

hostedTest(
  "a hosted site moves to WebAssembly, offline too, and frees the first engine",
  async (context) => {
    const site = await serveSite();
    const user = await User.arrive(context, site.url);
    await takesWasm(user, 1);
    await eventually(() =>
      assert.ok(user.page.workers().every((worker) => worker.url().endsWith(WORKER))),
    );
    site.stop();
    await takesWasm(await User.arrive(context, site.url), 2);
  },
);

hostedTest(
  "the first steps do not wait for WebAssembly, and a core that fails is passed over",
  async (context) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const site = await serveSite({ [CORE]: () => held });
    const user = await User.arrive(context, site.url);
    await user.press("Step");
    await shows(user.step, "Step 1");
    const worker = user.page.waitForEvent("worker", (started) => started.url().endsWith(WORKER));
    release("not a module");
    await worker;
    await eventually(() =>
      assert.ok(!user.page.workers().some((each) => each.url().endsWith(WORKER))),
    );
    await user.type(MODEL);
    await user.press("Step");
    await aboutSays(user, "running as JavaScript.Keys");
  },
);

hostedTest("a lone copy of the page asks for no core", async (context) => {
  const asked = [];
  context.on("request", (request) => asked.push(request.url()));
  const site = await serveSite({ "offline.js": () => asked.push("offline.js") && "(" });
  const user = await User.arrive(context, site.url);
  await eventually(() => assert.ok(asked.includes("offline.js")));
  await user.type(MODEL);
  await user.press("Step");
  assert.deepEqual(
    asked.filter((url) => url.includes("core-")),
    [],
  );
});

pageTest("a page on disk runs JavaScript", (user) => aboutSays(user, "running as JavaScript.Keys"));
