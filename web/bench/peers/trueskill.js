// One pass of ts-trueskill over the games.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// Only `require` looks in NODE_PATH.
const entry = pathToFileURL(createRequire(import.meta.url).resolve("ts-trueskill"));
const { TrueSkill } = await import(entry);
const { version } = JSON.parse(readFileSync(new URL("../../package.json", entry), "utf8"));
const { winner, loser } = JSON.parse(readFileSync(0, "utf8")).options.data;

// A draw in ten gives the margin of the model in workloads.js.
const rules = new TrueSkill(25, 8.3, 4.2, 0, 0.1);
let sweep = Infinity;
let ratings;
for (let trial = 0; trial < 3; trial++) {
  const start = performance.now();
  ratings = new Map();
  for (const [g, won] of winner.entries()) {
    const players = [won, loser[g]];
    const after = rules.rate(
      players.map((player) => [ratings.get(player) ?? rules.createRating()]),
    );
    for (const [i, player] of players.entries()) ratings.set(player, after[i][0]);
  }
  sweep = Math.min(sweep, performance.now() - start);
}
const means = Object.fromEntries([...ratings].map(([player, { mu }]) => [`skill[${player}]`, mu]));
console.log(JSON.stringify({ version, times: { sweep }, means }));
