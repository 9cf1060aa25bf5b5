// Times the jar as a shell runs it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inProject } from "../scripts/paths.js";
import { network, writers } from "./networks.js";
import { torus } from "./workloads.js";

const COMMANDS = [
  ["solve torus 7×7, exact", "small.model", () => torus(7, "exact")],
  ["solve torus 300×300, 10 sweeps of BP", "large.model", () => torus(300, "bp sweeps=10")],
  [
    "solve a bif of 400 variables, exact",
    "network.bif",
    () => writers.bif(network({ variables: 400, states: 2, parents: 3, reach: 14 })),
  ],
];

/** The least of two runs of each. */
export function* timeCommands(wanted) {
  const folder = mkdtempSync(join(tmpdir(), "factorscope-bench-"));
  for (const [name, file, text] of COMMANDS.filter(([name]) => wanted(name))) {
    writeFileSync(join(folder, file), text());
    const time = () => {
      const start = performance.now();
      execFileSync("java", ["-jar", inProject("target/factorscope.jar"), "solve", file, "--json"], {
        cwd: folder,
        stdio: ["ignore", "ignore", "inherit"],
      });
      return performance.now() - start;
    };
    yield [name, Math.min(time(), time())];
  }
  rmSync(folder, { recursive: true });
}
