// The sign model in WebPPL, without the time that it takes to compile.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const webppl = require("webppl");

// Half of the 200,000 draws meet the condition.
const program = webppl.compile(`
  Infer({ method: "rejection", samples: 100000 }, function () {
    var x = gaussian(0, 1);
    condition(gaussian(x, 1) > 0);
    return x;
  })`);

let whole = Infinity;
let posterior;
for (let trial = 0; trial < 3; trial++) {
  const start = performance.now();
  posterior = await new Promise((resolve) =>
    webppl.prepare(program, (_, value) => resolve(value)).run(),
  );
  whole = Math.min(whole, performance.now() - start);
}
const x = posterior
  .support()
  .reduce((sum, value) => sum + value * Math.exp(posterior.score(value)), 0);
console.log(
  JSON.stringify({
    version: require("webppl/package.json").version,
    times: { whole },
    means: { x },
  }),
);
