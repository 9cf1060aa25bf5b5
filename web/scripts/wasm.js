// The WebAssembly core and its worker, named by their content so that no page meets another release's.
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { bundle } from "./bundle.js";
import { inProject } from "./paths.js";

const changed = (name) =>
  stat(inProject(`target/core/${name}`)).then(
    ({ mtimeMs }) => mtimeMs,
    () => 0,
  );

const runtime = {
  name: "runtime",
  setup: (build) =>
    build.onResolve({ filter: /^generated:wasm-runtime$/ }, () => ({
      path: inProject("target/core/wasm-runtime.mjs"),
    })),
};

/** By name, with the worker first. There are none after `mvn prepare-package`, which compiles only JavaScript. */
export async function wasmFiles() {
  if ((await changed("core.wasm")) < (await changed("core.mjs"))) return {};
  const core = await readFile(inProject("target/core/core.wasm"));
  const { text } = await bundle("src/engine/wasm-worker.ts", {
    plugins: [runtime],
    external: ["node:*"],
  });
  const name = `core-${createHash("sha256").update(core).update(text).digest("hex").slice(0, 10)}`;
  return { [`${name}.js`]: text, [`${name}.wasm`]: core };
}
