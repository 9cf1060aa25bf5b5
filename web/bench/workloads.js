// The models that the benchmark times. Each is made when its turn comes.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { groups, hiddenChain, logistic, mixtureByEm, tracking } from "./learning.js";
import { network, uaiTorus, writers } from "./networks.js";
import { generator } from "./random.js";

const grid = (side, coupling) => `const L = ${side}
var x[1..L*L] in {-1, 1}
for r in 0..L-1 { for c in 0..L-1 {
  const i = r*L + c + 1
  factor exp((-1)^i * x[i])
  factor exp(${coupling(1)} * x[i] * x[r*L + (c+1) % L + 1])
  factor exp(${coupling(2)} * x[i] * x[(r+1) % L * L + c + 1])
} }`;

export const torus = (side, method) => `${grid(side, () => 0.25)}\ninfer ${method}`;

const even = (side, method) => ({ source: torus(side, method) });

const uneven = (side, method) => ({
  source: `data J\n${grid(side, (k) => `J[i, ${k}] / 2`)}\ninfer ${method}`,
  options: { data: { J: generator().noise(side * side, 2) } },
});

/** For each item in turn, another one, counted from 1. */
function others(count, among, { below }) {
  return Array.from({ length: count }, (_, i) => ((i + 1 + below(among - 1)) % among) + 1);
}

function irregular(size, method) {
  const random = generator();
  return {
    source: `data J, other
var x[1..len(J)] in 1..4
for i in 1..len(J) {
  factor exp(J[i, 3] * x[i] / 4)
  for k in 1..2 { factor exp(J[i, k] * (x[i] == x[other[k, i]])) }
}
infer ${method}`,
    options: {
      data: {
        J: random.noise(size, 3),
        other: [others(size, size, random), others(size, size, random)],
      },
    },
  };
}

const marginalsOf = (source) => ({
  source,
  options: { format: "bif", method: "exact" },
  contest: "network",
});
const bayesNet = (shape) => marginalsOf(writers.bif(network(shape)));

/** The name and the workload of a user's own BIF file. */
export const networkOf = (path) => [
  `${basename(path)}, exact`,
  () => marginalsOf(readFileSync(resolve(process.env.INIT_CWD ?? "", path), "utf8")),
];

function points(rows, columns) {
  const { draw, noise } = generator();
  const w = noise(columns);
  const X = noise(rows, columns);
  return { X, y: X.map((row) => row.reduce((sum, x, j) => sum + x * w[j], draw())) };
}

export const regression = (rows, columns) => ({
  source: `data X, y
alpha ~ Gamma(shape=1, rate=1)
beta ~ Gamma(shape=1, rate=1)
for j in 1..cols(X) { w[j] ~ Normal(0, precision=alpha) }
for n in 1..len(y) { y[n] ~ Normal(dot(X[n], w), precision=beta) }
infer meanfield q(w)`,
  options: { data: points(rows, columns), sweeps: 50 },
});

function probit(rows, columns) {
  const { X, y } = points(rows, columns);
  return {
    source: `data X, y
for j in 1..cols(X) { w[j] ~ Normal(0, 1) }
for n in 1..len(y) {
  t[n] ~ Normal(dot(X[n], w), 1)
  observe y[n] * t[n] > 0
}
infer ep q(w)`,
    options: { data: { X, y: y.map(Math.sign) } },
  };
}

function mixture(count) {
  const y = generator()
    .noise(count)
    .map((offset, n) => 3 * (n % 3) + offset);
  return {
    source: `data y
weight ~ Dirichlet([1, 1, 1])
for k in 1..3 {
  mu[k] ~ Normal(0, sd=10)
  tau[k] ~ Gamma(shape=1, rate=1)
  init mu[k] = Normal(2 * k, variance=1)
}
for n in 1..len(y) {
  z[n] ~ Categorical(weight)
  y[n] ~ Normal(mu[z[n]], precision=tau[z[n]])
}
infer meanfield`,
    options: { data: { y } },
  };
}

function series(length, coefficient, method) {
  const { draw } = generator();
  let x = 1;
  const y = Array.from({ length }, () => {
    x = 0.8 * x + 1.2 * draw();
    return x / 2 + 0.5 * draw();
  });
  return {
    source: `data y
gamma ~ Normal(0, 1)
x[0] ~ Normal(1, variance=2)
for n in 1..len(y) {
  x[n] ~ Normal(${coefficient} * x[n-1], variance=0.5)
  y[n] ~ Normal(x[n] / 2, variance=0.1)
}
infer ${method}`,
    options: { data: { y } },
  };
}

const games = (winner, loser, contest) => ({
  source: `data winner, loser
for p in 1..${Math.max(...winner, ...loser)} { skill[p] ~ Normal(25, sd=8.3) }
for g in 1..len(winner) {
  a[g] ~ Normal(skill[winner[g]], sd=4.2)
  b[g] ~ Normal(skill[loser[g]], sd=4.2)
  observe a[g] - b[g] > 0.746391
}
infer ep`,
  options: { data: { winner, loser } },
  contest,
});

const counting = (length, at) => Array.from({ length }, (_, i) => at(i));

const league = () =>
  games(
    counting(10_000, (g) => (g % 500) + 1),
    others(10_000, 500, generator()),
    "league",
  );

const SIGN = "x ~ Normal(0, 1)\nt ~ Normal(x, 1)\nobserve t > 0\ninfer importance samples=200000";

export const workloads = {
  "torus 7×7, mean field": () => even(7, "meanfield"),
  "torus 7×7, exact": () => even(7, "exact"),
  "torus 300×300, mean field": () => even(300, "meanfield"),
  "torus 300×300, BP": () => ({ ...even(300, "bp"), floor: { loop: "spins", side: 300 } }),
  "uneven torus 100×100, mean field": () => uneven(100, "meanfield"),
  "uneven torus 100×100, mean field, parallel": () => uneven(100, "meanfield schedule=parallel"),
  "uneven torus 100×100, mean field, residual": () => uneven(100, "meanfield schedule=residual"),
  "uneven torus 100×100, BP": () => uneven(100, "bp"),
  "uneven torus 100×100, BP, parallel": () => uneven(100, "bp schedule=parallel"),
  "uneven torus 100×100, BP, damped": () => ({
    ...uneven(100, "bp damping=0.5"),
    floor: { loop: "spins", side: 100, damping: 0.5 },
  }),
  "uneven torus 100×100, BP, in logarithms": () => ({
    // One huge coupling puts every message in logarithms.
    ...uneven(100, "bp\nfactor exp(400 * x[1] * x[2])"),
    floor: { loop: "spins", side: 100, inLogs: true },
  }),
  "uneven torus 50×50, BP, residual": () => ({
    ...uneven(50, "bp schedule=residual"),
    floor: { loop: "spins", side: 50, byResidual: true },
  }),
  "uneven torus 100×100, max-product": () => uneven(100, "maxproduct"),
  "random graph of 10,000 × 4 states, mean field": () => irregular(10_000, "meanfield"),
  "random graph of 10,000 × 4 states, BP": () => irregular(10_000, "bp"),
  "network of 40 × 3 states, exact": () =>
    bayesNet({ variables: 40, states: 3, parents: 2, reach: 6 }),
  "network of 400 × 2 states, exact": () =>
    bayesNet({ variables: 400, states: 2, parents: 3, reach: 14 }),
  "network of 60 × 4 states, exact": () =>
    bayesNet({ variables: 60, states: 4, parents: 3, reach: 8 }),
  "network of 400 × 2 states, importance, 10,000 samples": () => ({
    source: writers.bif(network({ variables: 400, states: 2, parents: 3, reach: 14 })),
    options: { format: "bif", method: "importance", samples: 10_000, evidence: { x399: "s0" } },
  }),
  "regression 10,000 × 20, mean field q(w)": () => ({
    ...regression(10_000, 20),
    contest: "regression",
  }),
  "mixture of 3 on 5,000 points, mean field": () => mixture(5_000),
  "probit 2,000 × 20, EP q(w)": () => probit(2_000, 20),
  "chain of 10,000, mean field q(x)": () => ({
    ...series(10_000, "gamma", "meanfield q(x)"),
    contest: "chain",
  }),
  "chain of 10,000, mean field": () => series(10_000, "gamma", "meanfield"),
  "chain of 10,000, BP": () => series(10_000, 0.8, "bp"),
  "chain of 50,000, exact": () => series(50_000, 0.8, "exact"),
  "10,000 games of 500 players, EP": league,
  "2,000 games of 4,000 players, EP": () =>
    games(
      counting(2_000, (g) => 2 * g + 1),
      counting(2_000, (g) => 2 * g + 2),
      "pairs",
    ),
  "sign of a sum, importance, 200,000 samples": () => ({ source: SIGN, contest: "sign" }),
  "mixture of 3 on 20,000 points, EM": () => mixtureByEm(20_000),
  "hidden chain of 20,000 × 4 states, EM": () => hiddenChain(20_000),
  "tracking 10,000 × 4 states, exact": () => tracking(10_000),
  "200 groups of 10, Gibbs, 2,500 iterations": () => groups(200, 10),
  "logistic 1,000 × 10, HMC, 2,000 iterations": () => logistic(1_000, 10),
  "torus 300×300, Gibbs, 20 iterations": () => ({
    ...even(300, "gibbs chains=1 warmup=0 samples=20"),
    floor: { loop: "flips", side: 300 },
  }),
  "one sum of 10,000, mean field": () => ({
    source:
      "for i in 1..10000 { x[i] ~ Normal(0, 1) }\ny ~ Normal(sum(x), 1)\nobserve y = 3\ninfer meanfield",
  }),
  "running sum of 10,000, mean field": () => ({
    source: `for i in 1..10000 { x[i] ~ Normal(0, 1) }
s[1] = x[1]
for i in 2..10000 { s[i] = s[i-1] + x[i] }
y ~ Normal(s[10000], 1)
observe y = 3
infer meanfield`,
  }),
};

/** Heavy damping keeps a run from ending early. */
const endless = { tolerance: 0, damping: 0.99, sweeps: 1000 };
const seeking = (workload) => ({
  ...workload,
  options: { ...workload.options, ...endless },
  task: "seek",
  steps: 1_000_000,
});

export const longRuns = {
  "slowest seek in a million steps, torus 300×300, mean field": seeking(even(300, "meanfield")),
  "slowest seek in a million steps, uneven torus 30×30, BP": seeking(uneven(30, "bp")),
  "slowest seek in a million steps, 10,000 games, EP": seeking(league()),
  "memory in MB, torus 300×300 after 1,000 sweeps, mean field": {
    ...even(300, "meanfield"),
    options: endless,
    task: "memory",
  },
  "memory in MB, a uai file of 390,000 small tables, BP": {
    source: uaiTorus(360),
    options: { ...endless, sweeps: 2, format: "uai", method: "bp" },
    task: "memory",
  },
};
