package factorscope.kernel.joint;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.kernel.table.PairBlocks;
import factorscope.kernel.table.TableElimination;
import factorscope.math.Hot;
import factorscope.math.collections.Assignments;
import factorscope.math.optimise.Dense;
import factorscope.math.sampling.Seeded;
import factorscope.math.special.Special;
import java.util.Arrays;

/**
 * p(x | the rest) ∝ ∏ f(x, y), over the factors f that hold the discrete block x, with its Markov
 * blanket y as it stands: Geman and Geman (1984), and Bishop (2006), section 11.3.
 */
final class StateDraws {
  /** Discrete variables, and the factors that hold them. */
  record Block(int[] members, int[] sizes, int size, int[] factors) {}

  /** Whether a state is proposed uniformly and then judged, as Metropolis does, and not drawn. */
  boolean proposes;

  private final TemperedDensity density;
  private final FactorGraph graph;
  private final double[] weights;

  /**
   * Laid out like the variables' edges: the other variable of a small table, or -1 if it has none,
   * and where that edge's {@link PairBlocks} begin.
   */
  private final int[] neighbours;

  private final int[] blockAt;
  private final double[] blocks;

  /** Whether all of a variable's factors are such tables, and their product cannot underflow. */
  private final boolean[] hasOnlyPairs;

  StateDraws(TemperedDensity density, FactorGraph graph) {
    this.density = density;
    this.graph = graph;
    weights = new double[Math.max(Blocks.MOST_STATES, graph.widest()) + 1];
    PairBlocks pairs = new PairBlocks(graph, false);
    blocks = pairs.entries;
    neighbours = new int[pairs.at.length];
    blockAt = new int[pairs.at.length];
    hasOnlyPairs = new boolean[graph.states.length];
    listPairs(pairs.at);
  }

  @Hot
  private void listPairs(int[] byEdge) {
    int[] start = graph.edgesOf.start();
    int[] edges = graph.edgesOf.items();
    int[] firstEdge = graph.firstEdge;
    for (int variable = 0; variable < hasOnlyPairs.length; variable++) {
      boolean all = true;
      double range = 0;
      for (int i = start[variable]; all && i < start[variable + 1]; i++) {
        int factor = graph.edgeFactor[edges[i]];
        int other = firstEdge[factor] + firstEdge[factor + 1] - 1 - edges[i];
        neighbours[i] = other == edges[i] ? -1 : graph.edgeVariable[other];
        blockAt[i] = byEdge[edges[i]];
        all = blockAt[i] >= 0;
        range += all ? graph.tables[factor].range : 0;
      }
      hasOnlyPairs[variable] = all && range <= TableElimination.SAFE_RANGE;
    }
  }

  Block blockOf(int[] members) {
    int[] sizes = graph.sizesOf(members);
    return new Block(members, sizes, (int) Assignments.count(sizes), density.factorsOf(members));
  }

  void draw(int variable, Seeded random, DrawReport report) {
    double[] values = density.conditionals.point.values;
    boolean isQuick = hasOnlyPairs[variable] && density.isPlain();
    if (!isQuick || report != null) {
      addFactors(variable, values, report);
    }
    int size = graph.states[variable];
    double total = isQuick ? multiplyPairs(variable, values) : exponentiate(size);
    values[variable] = choose(size, total, (int) values[variable], random, report);
  }

  /** Two states at a time, which stay in registers, and with no exponential. Returns the total. */
  @Hot
  private double multiplyPairs(int variable, double[] values) {
    double[] entries = blocks;
    int[] others = neighbours;
    int[] places = blockAt;
    int[] start = graph.edgesOf.start();
    int size = graph.states[variable];
    int stride = PairBlocks.BLOCK * PairBlocks.pairs(size);
    double total = 0;
    for (int state = 0; state < size; state += 2) {
      double first = 1;
      double second = state + 1 < size ? 1 : 0;
      for (int i = start[variable], end = start[variable + 1]; i < end; i++) {
        int row = others[i] < 0 ? 0 : (int) values[others[i]];
        int at = places[i] + (row >> 1) * stride + 2 * (state + (row & 1));
        first *= entries[at];
        second *= entries[at + 1];
      }
      weights[state] = first;
      weights[state + 1] = second;
      total += first + second;
    }
    return total;
  }

  /** Any factors are read along their strides. */
  @Hot
  private void addFactors(int variable, double[] values, DrawReport report) {
    double[] logs = weights;
    int[] states = graph.states;
    int[] firstEdge = graph.firstEdge;
    int[] edgeVariable = graph.edgeVariable;
    int[] edges = graph.edgesOf.items();
    int size = states[variable];
    boolean isPlain = density.isPlain();
    int only = density.conditionals.onlyPriorOf;
    for (int state = 0; state < size; state++) {
      logs[state] = 0;
    }
    for (int i = graph.edgesOf.start()[variable], last = graph.edgesOf.start()[variable + 1];
        i < last;
        i++) {
      int factor = graph.edgeFactor[edges[i]];
      if (only >= 0 && graph.tables[factor] != null && density.childOf[factor] != only) {
        continue;
      }
      int first = 0;
      int stride = 0;
      for (int edge = firstEdge[factor], end = firstEdge[factor + 1]; edge < end; edge++) {
        int other = edgeVariable[edge];
        int count = states[other];
        if (count == 0) {
          break;
        }
        first = first * count + (other == variable ? 0 : (int) values[other]);
        stride = other == variable ? 1 : stride * count;
      }
      double[] entries = isPlain && graph.tables[factor] != null ? graph.tables[factor].logs : null;
      double[] column = report == null ? null : new double[size];
      for (int state = 0, at = first; state < size; state++, at += stride) {
        double log = entries != null ? entries[at] : density.logOf(factor, at, true);
        logs[state] += log;
        if (column != null) {
          column[state] = log;
        }
      }
      if (column != null) {
        report.add(factor, column);
      }
    }
  }

  void draw(Block block, Seeded random, DrawReport report) {
    int present = weigh(block, report);
    assign(block, choose(block.size, exponentiate(block.size), present, random, report));
  }

  /** The logarithm of the block's factors, summed over its joint states. */
  double logSum(Block block) {
    assign(block, weigh(block, null));
    return Special.logSum(weights, 0, block.size);
  }

  /** Writes each joint state's logarithm, and returns the one that the block was in. */
  private int weigh(Block block, DrawReport report) {
    double[] values = density.conditionals.point.values;
    int present = 0;
    for (int member : block.members) {
      present = present * graph.states[member] + (int) values[member];
    }
    for (int i = 0; report != null && i < block.factors.length; i++) {
      report.add(block.factors[i], new double[block.size]);
    }
    for (int joint = 0; joint < block.size; joint++) {
      assign(block, joint);
      weights[joint] = 0;
      for (int i = 0;
          i < block.factors.length && (report != null || weights[joint] > Double.NEGATIVE_INFINITY);
          i++) {
        int factor = block.factors[i];
        double log = density.logOf(factor, graph.entry(factor, values), false);
        weights[joint] += log;
        if (report != null) {
          report.parts.get(factor)[joint] = log;
        }
      }
    }
    return present;
  }

  private void assign(Block block, int joint) {
    for (int slot = block.members.length - 1, rest = joint;
        slot >= 0;
        rest /= block.sizes[slot--]) {
      density.conditionals.point.values[block.members[slot]] = rest % block.sizes[slot];
    }
  }

  /** Turns the logarithms into weights, and returns their total. */
  private double exponentiate(int size) {
    return Categorical.fromLogs(weights, size) ? 1 : 0;
  }

  private int choose(int size, double total, int present, Seeded random, DrawReport report) {
    int proposed = proposes ? (int) (random.uniform() * size) : -1;
    double uniform = random.uniform();
    int chosen =
        total == 0
            ? present
            : !proposes
                ? Categorical.pick(weights, size, uniform * total)
                : uniform * weights[present] < weights[proposed] ? proposed : present;
    if (report != null) {
      report.kind = DrawReport.Kind.STATES;
      report.parameters = Dense.scaled(total == 0 ? 1 : 1 / total, Arrays.copyOf(weights, size));
      report.uniform = uniform;
      report.states = new int[] {present, proposed, chosen};
    }
    return chosen;
  }
}
