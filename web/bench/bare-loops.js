// The arithmetic of some workloads as bare loops, which is the least that they could take in a browser.
// Each runs in the page. None reads a model, checks anything, or keeps what going back would need.

function mixture({ y }) {
  const data = Float64Array.from(y);
  const [mu, tau, weight] = [
    [-1, 1, 2],
    [1, 1, 1],
    [1, 1, 1],
  ].map((row) => Float64Array.from(row));
  const [peak, share, sums] = [3, 3, 9].map((length) => new Float64Array(length));
  for (let sweep = 0; sweep < 50; sweep++) {
    for (let k = 0; k < 3; k++) peak[k] = Math.log(weight[k] * Math.sqrt(tau[k]));
    sums.fill(0);
    for (let n = 0; n < data.length; n++) {
      let total = 0;
      for (let k = 0; k < 3; k++) {
        share[k] = Math.exp(peak[k] - 0.5 * tau[k] * (data[n] - mu[k]) * (data[n] - mu[k]));
        total += share[k];
      }
      for (let k = 0; k < 3; k++) {
        const r = share[k] / total;
        sums[k] += r;
        sums[3 + k] += r * data[n];
        sums[6 + k] += r * data[n] * data[n];
      }
    }
    for (let k = 0; k < 3; k++) {
      weight[k] = sums[k];
      mu[k] = sums[3 + k] / sums[k];
      tau[k] = 1 / (sums[6 + k] / sums[k] - mu[k] * mu[k]);
    }
  }
  return mu[0];
}

function hidden({ y }, states = 4, symbols = 6) {
  const seen = Int32Array.from(y, (symbol) => symbol - 1);
  const start = (columns, own) =>
    Float64Array.from({ length: states * columns }, (_, at) => (at % (columns + 1) ? 0.1 : own));
  const [move, emit] = [start(states, 0.7), start(symbols, 0.5)];
  const [alpha, scale] = [states, 1].map((width) => new Float64Array(seen.length * width));
  const [beta, ahead] = [states, states].map((length) => new Float64Array(length));
  for (let sweep = 0; sweep < 50; sweep++) {
    const [moves, emits] = [move, emit].map(({ length }) => new Float64Array(length));
    for (let t = 0, at = 0; t < seen.length; t++, at += states) {
      let total = 0;
      for (let j = 0; j < states; j++) {
        let sum = t ? 0 : 1;
        for (let i = 0; t && i < states; i++) sum += alpha[at - states + i] * move[i * states + j];
        alpha[at + j] = sum * emit[j * symbols + seen[t]];
        total += alpha[at + j];
      }
      scale[t] = 1 / total;
      for (let j = 0; j < states; j++) alpha[at + j] *= scale[t];
    }
    beta.fill(1);
    for (let t = seen.length - 1, at = t * states; t >= 0; t--, at -= states) {
      for (let j = 0; j < states; j++) {
        emits[j * symbols + seen[t]] += alpha[at + j] * beta[j];
        ahead[j] = beta[j] * emit[j * symbols + seen[t]] * scale[t];
      }
      for (let i = 0; t && i < states; i++) {
        let sum = 0;
        for (let j = 0; j < states; j++) {
          const term = move[i * states + j] * ahead[j];
          moves[i * states + j] += alpha[at - states + i] * term;
          sum += term;
        }
        beta[i] = sum;
      }
    }
    for (const [table, counts, width] of [
      [move, moves, states],
      [emit, emits, symbols],
    ]) {
      for (let at = 0; at < table.length; at += width) {
        const row = counts.subarray(at, at + width);
        const total = row.reduce((sum, count) => sum + count);
        table.set(
          row.map((count) => count / total),
          at,
        );
      }
    }
  }
  return move[0];
}

/** With the draws kept, and no R-hat or effective size. A Gamma of so large a shape is taken as Gaussian. */
function groups({ y }) {
  const normal = () =>
    Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const gamma = (shape, rate) => (shape + Math.sqrt(shape) * normal()) / rate;
  const [count, size] = [y.length, y[0].length];
  const means = Float64Array.from(y, (row) => row.reduce((sum, value) => sum + value) / size);
  const scatter = y.reduce((sum, row, i) => row.reduce((s, v) => s + (v - means[i]) ** 2, sum), 0);
  const draws = new Float64Array(2500 * count);
  let [mu, between, within] = [0, 1, 1];
  for (let at = 0; at < draws.length; ) {
    let [sum, outer, inner] = [0, 0, scatter];
    const precision = between + size * within;
    for (let i = 0; i < count; i++) {
      const a =
        (between * mu + size * within * means[i]) / precision + normal() / Math.sqrt(precision);
      draws[at++] = a;
      sum += a;
      outer += (a - mu) * (a - mu);
      inner += size * (a - means[i]) * (a - means[i]);
    }
    between = gamma(1 + count / 2, 1 + outer / 2);
    within = gamma(1 + (count * size) / 2, 1 + inner / 2);
    mu = (between * sum) / (0.01 + count * between) + normal() / Math.sqrt(0.01 + count * between);
  }
  return mu;
}

/** Householder's reduction of the rows, after which a sweep costs nothing. */
function regression({ X, y }) {
  const columns = [
    ...X[0].map((_, j) => Float64Array.from(X, (row) => row[j])),
    Float64Array.from(y),
  ];
  for (const [j, pivot] of columns.entries()) {
    let square = 0;
    for (let n = j; n < pivot.length; n++) square += pivot[n] * pivot[n];
    const length = Math.sign(pivot[j]) * Math.sqrt(square);
    pivot[j] += length;
    for (const other of columns.slice(j + 1)) {
      let along = 0;
      for (let n = j; n < pivot.length; n++) along += pivot[n] * other[n];
      along /= length * pivot[j];
      for (let n = j; n < pivot.length; n++) other[n] -= along * pivot[n];
    }
  }
  return columns.at(-1)[0];
}

/** Factors the banded precision of all the states, and finds their means and variances. */
function tracking({ y }) {
  const [count, band] = [4 * y.length, 8];
  const matrix = new Float64Array(band * (count + band));
  const inverse = new Float64Array(matrix.length);
  const mean = new Float64Array(count + band);
  const add = (i, j, value) => {
    matrix[band * i + j - i] += value;
  };
  for (let i = 0; i < count; i++) {
    const isSeen = i % 4 < 2;
    add(i, i, (i < 4 ? 1 : 10) + Number(isSeen));
    if (isSeen) mean[i] = y[i >> 2][i % 4];
    if (i < 4) continue;
    add(i - 4, i - 4, 10);
    add(i - 4, i, -10);
    if (!isSeen) continue;
    add(i - 2, i - 2, 10);
    add(i - 4, i - 2, 10);
    add(i - 2, i, -10);
  }
  for (let i = 0, row = 0; i < count; i++, row += band) {
    for (let j = 1; j < band; j++) {
      const share = matrix[row + j] / matrix[row];
      for (let k = j; k < band; k++) matrix[row + band * j + k - j] -= share * matrix[row + k];
      mean[i + j] -= share * mean[i];
    }
  }
  for (let i = count - 1, row = band * i; i >= 0; i--, row -= band) {
    let own = 1;
    for (let j = 1; j < band; j++) {
      let sum = 0;
      for (let k = 1; k < band; k++)
        sum -= matrix[row + k] * inverse[row + band * Math.min(j, k) + Math.abs(j - k)];
      inverse[row + j] = sum / matrix[row];
      own -= matrix[row + j] * inverse[row + j];
      mean[i] -= matrix[row + j] * mean[i + j];
    }
    mean[i] /= matrix[row];
    inverse[row] = own / matrix[row];
  }
  return mean[0] + inverse[0];
}

/** The density and its gradient alone, seven times in each iteration. */
function logistic({ X, y }) {
  const [rows, width] = [Float64Array.from(X.flat()), X[0].length];
  const seen = Float64Array.from(y);
  const [w, slope] = [width, width].map((length) => new Float64Array(length));
  let log = 0;
  for (let leap = 0; leap < 7 * 2000; leap++) {
    let product = 1;
    slope.fill(0);
    for (let n = 0, at = 0; n < y.length; n++, at += width) {
      let sum = 0;
      for (let j = 0; j < width; j++) sum += rows[at + j] * w[j];
      const chance = 1 / (1 + Math.exp(-sum));
      product *= 2 - 2 * Math.abs(seen[n] - chance);
      for (let j = 0, gap = seen[n] - chance; j < width; j++) slope[j] += gap * rows[at + j];
    }
    log = Math.log(product);
    for (let j = 0; j < width; j++) w[j] += slope[j] / y.length;
  }
  return log;
}

/**
 * Ten sweeps of BP on a torus of spins, in turn or the largest change first, perhaps damped or in
 * logarithms. A message from spin to spin is one number, and is kept at its receiver.
 */
function spins({ side, byResidual, damping = 0, inLogs }) {
  const count = 4 * side * side;
  const [odds, wanted] = [count, count].map((length) => new Float64Array(length).fill(1));
  const scores = new Float64Array(count);
  const winners = Int32Array.from({ length: 2 * count }, (_, node) => node % count);
  const targets = Int32Array.from({ length: count }, (_, edge) => {
    const [row, column, way] = [Math.floor(edge / 4 / side), (edge >> 2) % side, edge % 4];
    const [down, across] = [[0, 0, 1, side - 1][way], [1, side - 1, 0, 0][way]];
    return 4 * (((row + down) % side) * side + ((column + across) % side)) + (way ^ 1);
  });
  const fields = Float64Array.from({ length: count / 4 }, (_, spin) => Math.exp(Math.sin(spin)));
  const plain = (edge) => {
    const cavity = fields[edge >> 2] * odds[edge ^ 1] * odds[edge ^ 2] * odds[edge ^ 3];
    return (1.65 * cavity + 1) / (cavity + 1.65);
  };
  const damped = (edge) => {
    const fresh = plain(edge);
    return fresh * Math.exp(damping * Math.log(odds[targets[edge]] / fresh));
  };
  const logAdd = (a, b) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
  const logged = (edge) => {
    const cavity = fields[edge >> 2] + odds[edge ^ 1] + odds[edge ^ 2] + odds[edge ^ 3];
    return logAdd(cavity + 0.5, 0) - logAdd(cavity, 0.5);
  };
  const message = inLogs ? logged : damping ? damped : plain;
  const rank = (edge) => {
    wanted[edge] = message(edge);
    scores[edge] = Math.abs(wanted[edge] - odds[targets[edge]]);
    for (let node = (count + edge) >> 1; node > 0; node >>= 1) {
      const [left, right] = [winners[2 * node], winners[2 * node + 1]];
      winners[node] = scores[left] < scores[right] ? right : left;
    }
  };
  for (let edge = 0; byResidual && edge < count; edge++) rank(edge);
  for (let sweep = 0; sweep < 10; sweep++) {
    for (let turn = 0; turn < count; turn++) {
      const edge = byResidual ? winners[1] : turn;
      odds[targets[edge]] = byResidual ? wanted[edge] : message(edge);
      for (let other = 0; byResidual && other < 4; other++)
        rank(other ? targets[edge] ^ other : edge);
    }
  }
  return odds[0];
}

/** Twenty sweeps of Gibbs sampling on such a torus, with each spin's count kept. */
function flips({ side }) {
  const count = side * side;
  const [spin, ups] = [new Int8Array(count).fill(1), new Int32Array(count)];
  for (let sweep = 0; sweep < 20; sweep++) {
    for (let i = 0; i < count; i++) {
      const row = i - (i % side);
      const across = spin[row + ((i + 1) % side)] + spin[row + ((i + side - 1) % side)];
      const down = spin[(i + side) % count] + spin[(i + count - side) % count];
      const field = (i & 1 ? 1 : -1) + 0.25 * (across + down);
      const up = Number(Math.random() * (1 + Math.exp(-2 * field)) < 1);
      spin[i] = 2 * up - 1;
      ups[i] += up;
    }
  }
  return ups[0];
}

export const loops = { mixture, hidden, groups, regression, tracking, logistic, spins, flips };
