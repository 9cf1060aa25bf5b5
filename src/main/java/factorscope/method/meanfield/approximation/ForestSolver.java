package factorscope.method.meanfield.approximation;

import factorscope.family.Categorical;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.special.LogProduct;
import factorscope.math.special.Special;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The forward-backward algorithm (Rabiner 1989, with his scaling), for tables of one or two
 * variables that make no loop. From the leaves up, with f the table between x and its parent s:
 *
 * <pre>w(x) ∝ ψ(x) Π m_child(x),   m(s) = Σₓ w(x) f(x, s)</pre>
 *
 * <p>and then down, P(x, s) = w(x) f(x, s) P(s) / m(s). Links of one kind make a pool, which has
 * one table and the sum of their marginals. The logarithms follow the marginals, and are laid out
 * alike.
 */
final class ForestSolver {
  /** With a smaller message, a weight that has rounded to 0 might have counted. */
  private static final double SMALLEST = 1e-100;

  /** Where some links' sum is, its size, and how many they are. */
  record Pool(int at, int size, int links) {}

  // By position.
  final int[] singleAt;
  final int[] pairAt;

  /** They come after all other marginals. */
  final List<Pool> pools = new ArrayList<>();

  /** How many numbers the marginals are. */
  final int size;

  private final int[] variables;
  private final int[] parents;
  private final int[] sizes;
  private final int[] messageAt;
  private final double[] messages;
  private final double[] ratios;

  /** The pairs' tables, each once: where it begins and ends. */
  private final IntList distinct = new IntList();

  /** Those over their largest entries, and those entries' logarithms, counted from the first. */
  private final double[] scaled;

  private final double[] tops;

  /** The kinds are of each position's link: small numbers, or -1 for one like no other. */
  ForestSolver(Forest forest, int[] states, int[] kinds, int kindCount) {
    variables = forest.variables();
    parents = forest.parents();
    int count = variables.length;
    sizes = new int[count];
    singleAt = new int[count + 1];
    pairAt = new int[count];
    messageAt = new int[count + 1];
    int widest = 0;
    for (int k = 0; k < count; k++) {
      sizes[k] = states[variables[k]];
      singleAt[k + 1] = singleAt[k] + sizes[k];
      messageAt[k + 1] = messageAt[k] + (parents[k] < 0 ? 0 : states[variables[parents[k]]]);
      widest = Math.max(widest, sizes[k]);
    }
    size = layOutPairs(Buckets.of(kinds, kindCount), kinds);
    messages = new double[messageAt[count]];
    ratios = new double[widest];
    scaled = new double[size - singleAt[count]];
    tops = new double[scaled.length];
  }

  private int layOutPairs(Buckets ofKind, int[] kinds) {
    int next = singleAt[sizes.length];
    for (int k = 0; k < sizes.length; k++) {
      if (parents[k] >= 0 && (kinds[k] < 0 || ofKind.size(kinds[k]) == 1)) {
        next = layOutPair(k, next);
      }
    }
    for (int kind = 0; kind < ofKind.start().length - 1; kind++) {
      if (ofKind.size(kind) > 1) {
        int at = next;
        next = layOutPair(ofKind.get(kind, 0), at);
        pools.add(new Pool(at, next - at, ofKind.size(kind)));
        for (int i = 1; i < ofKind.size(kind); i++) {
          pairAt[ofKind.get(kind, i)] = at;
        }
      }
    }
    return next;
  }

  private int layOutPair(int k, int at) {
    pairAt[k] = at;
    distinct.add(at);
    distinct.add(at + entries(k));
    return at + entries(k);
  }

  /** Of the table between a position and its parent. */
  int entries(int k) {
    return sizes[k] * (messageAt[k + 1] - messageAt[k]);
  }

  /** Returns the logarithm of the sum of the tables' product. If that is 0, no marginal holds. */
  double solve(double[] parameters) {
    int firstPair = singleAt[sizes.length];
    for (int i = 0; i < distinct.size(); i += 2) {
      int from = distinct.get(i);
      tops[from - firstPair] =
          exponentiate(
              parameters, size + from, distinct.get(i + 1) - from, scaled, from - firstPair);
    }
    Arrays.fill(parameters, firstPair, size, 0);
    double logZ = climb(parameters);
    if (Double.isNaN(logZ)) {
      return solveInLogs(parameters);
    }
    if (size > firstPair) {
      descend(parameters);
    }
    return logZ;
  }

  /** Writes some entries over the largest, whose logarithm it returns. */
  @Hot
  private static double exponentiate(double[] logs, int from, int count, double[] into, int at) {
    double top = logs[from];
    for (int i = 1; i < count; i++) {
      top = logs[from + i] > top ? logs[from + i] : top;
    }
    for (int i = 0; i < count; i++) {
      double gap = logs[from + i] - top;
      into[at + i] = gap == 0 ? 1 : Math.exp(gap);
    }
    return top;
  }

  /** Leaves each w where its marginal will be. NaN if plain numbers cannot be trusted. */
  @Hot
  private double climb(double[] values) {
    int[] sizes = this.sizes;
    int[] singleAt = this.singleAt;
    double[] table = scaled;
    double[] messages = this.messages;
    int firstPair = singleAt[sizes.length];
    int logs = size;
    Arrays.fill(values, 0, firstPair, 1);
    LogProduct totals = new LogProduct();
    double logZ = 0;
    for (int k = 0; k < sizes.length; k++) {
      int at = singleAt[k];
      int end = singleAt[k + 1];
      double top = values[logs + at];
      for (int x = at + 1; x < end; x++) {
        top = values[logs + x] > top ? values[logs + x] : top;
      }
      double total = 0;
      for (int x = at; x < end; x++) {
        double gap = values[logs + x] - top;
        double weight = gap == 0 ? values[x] : values[x] * Math.exp(gap);
        values[x] = weight;
        total += weight;
      }
      logZ += top;
      totals.multiply(total);
      double scale = 1 / total;
      int parent = parents[k];
      if (parent < 0) {
        for (int x = at; x < end; x++) {
          values[x] *= scale;
        }
        continue;
      }
      int above = sizes[parent];
      int first = pairAt[k] - firstPair;
      boolean leads = variables[k] < variables[parent];
      int down = leads ? above : 1;
      int across = leads ? 1 : end - at;
      int into = singleAt[parent];
      int message = messageAt[k];
      double sum = 0;
      logZ += tops[first];
      // Two states at a time, since in a browser entering a short loop costs more than its body.
      for (int s = 0; s < above; s += 2) {
        int more = s + 1 < above ? 1 : 0;
        double one = 0;
        double other = 0;
        for (int x = at, entry = first + s * across, beside = more * across;
            x < end;
            x++, entry += down) {
          one += values[x] * table[entry];
          other += values[x] * table[entry + beside];
        }
        messages[message + s] = one;
        messages[message + s + more] = other;
        one *= scale * values[into + s];
        other *= scale * values[into + s + more];
        if (!(one > SMALLEST && other > SMALLEST)) {
          return Double.NaN;
        }
        values[into + s] = one;
        values[into + s + more] = other;
        sum += one + more * other;
      }
      // Many children would wear their parent's weights away.
      if (sum < 1e-20) {
        totals.multiply(sum);
        Categorical.normalize(values, into, above);
      }
    }
    return logZ + totals.log();
  }

  @Hot
  private void descend(double[] values) {
    int[] sizes = this.sizes;
    int[] singleAt = this.singleAt;
    double[] table = scaled;
    double[] ratios = this.ratios;
    double[] messages = this.messages;
    int firstPair = singleAt[sizes.length];
    for (int k = sizes.length - 1; k >= 0; k--) {
      int parent = parents[k];
      if (parent < 0) {
        continue;
      }
      int above = sizes[parent];
      for (int s = 0, from = singleAt[parent], message = messageAt[k]; s < above; s++) {
        ratios[s] = values[from + s] / messages[message + s];
      }
      boolean leads = variables[k] < variables[parent];
      int down = leads ? above : 1;
      int across = leads ? 1 : sizes[k];
      for (int x = singleAt[k], end = singleAt[k + 1], row = pairAt[k];
          x < end;
          x += 2, row += 2 * down) {
        int more = x + 1 < end ? 1 : 0;
        double one = values[x];
        double other = more * values[x + more];
        double oneSum = 0;
        double otherSum = 0;
        for (int s = 0, entry = row, beside = more * down; s < above; s++, entry += across) {
          double oneJoint = one * table[entry - firstPair] * ratios[s];
          double otherJoint = other * table[entry + beside - firstPair] * ratios[s];
          values[entry] += oneJoint;
          values[entry + beside] += otherJoint;
          oneSum += oneJoint;
          otherSum += otherJoint;
        }
        values[x + more] = otherSum;
        values[x] = oneSum;
      }
    }
  }

  /** The same where there are zeros or huge ratios. */
  private double solveInLogs(double[] values) {
    System.arraycopy(values, size, values, 0, singleAt[sizes.length]);
    double logZ = 0;
    for (int k = 0; k < sizes.length; k++) {
      int at = singleAt[k];
      double total = Special.logSum(values, at, sizes[k]);
      if (total == Double.NEGATIVE_INFINITY) {
        return total;
      }
      logZ += total;
      for (int x = 0; x < sizes[k]; x++) {
        values[at + x] -= total;
      }
      for (int s = 0; parents[k] >= 0 && s < sizes[parents[k]]; s++) {
        values[singleAt[parents[k]] + s] += Special.logSum(given(k, s, values), 0, sizes[k]);
      }
    }
    double[] sums = new double[ratios.length];
    for (int k = sizes.length - 1; k >= 0; k--) {
      for (int x = 0; x < sizes[k]; x++) {
        sums[x] = parents[k] < 0 ? Math.exp(values[singleAt[k] + x]) : 0;
      }
      for (int s = 0; parents[k] >= 0 && s < sizes[parents[k]]; s++) {
        double above = values[singleAt[parents[k]] + s];
        boolean isPossible = above > 0 && Categorical.fromLogs(given(k, s, values), sizes[k]);
        for (int x = 0; isPossible && x < sizes[k]; x++) {
          values[pairAt[k] + entry(k, x, s)] += above * ratios[x];
          sums[x] += above * ratios[x];
        }
      }
      System.arraycopy(sums, 0, values, singleAt[k], sizes[k]);
    }
    return logZ;
  }

  /** log w(x) + log f(x, s), in room that is soon used again. */
  private double[] given(int k, int s, double[] values) {
    for (int x = 0; x < sizes[k]; x++) {
      ratios[x] = values[singleAt[k] + x] + values[size + pairAt[k] + entry(k, x, s)];
    }
    return ratios;
  }

  private int entry(int k, int x, int s) {
    return variables[k] < variables[parents[k]] ? x * sizes[parents[k]] + s : s * sizes[k] + x;
  }
}
