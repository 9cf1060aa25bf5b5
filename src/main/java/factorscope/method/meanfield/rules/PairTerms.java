package factorscope.method.meanfield.rules;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.kernel.table.PairBlocks;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.GroupFamily;
import factorscope.model.Limit;
import java.util.Arrays;

/**
 * E[log f] for the tables of one or two variables that are in no group. Each variable has a flat
 * list of terms, of which each is two probabilities of a neighbour and two rows of {@link
 * PairBlocks}. Zeros are exact: 0·log 0 is 0.
 */
final class PairTerms {
  /** The latest sum, by state. It has room for one state more. */
  final double[] logs;

  /** The part of that sum that comes from tables with no neighbour in a later group. */
  final double[] earlier;

  /** Each discrete variable's edges that have no terms here. */
  final Buckets otherEdges;

  private final FactorGraph graph;
  private final Approximation q;
  private final double[] entries;

  /**
   * The variable at each edge's other edge, which is its own in a table of one. -1 if it has no
   * terms.
   */
  private final int[] neighbours;

  /**
   * For each variable, where its terms begin, and where those with neighbours of later groups do.
   */
  private final int[] starts;

  /** For each term, where its probabilities are and where its rows are. */
  private final int[] terms;

  PairTerms(FactorGraph graph, Approximation q) {
    this.graph = graph;
    this.q = q;
    // Many a model has no discrete variable on its own, and a great many edges.
    PairBlocks blocks =
        q.groupsOf(GroupFamily.CATEGORICAL).length == 0 ? null : new PairBlocks(graph, true);
    entries = blocks == null ? new double[0] : blocks.entries;
    neighbours = blocks == null ? new int[0] : findNeighbours(blocks.at);
    logs = new double[graph.widest() + 1];
    earlier = new double[logs.length];
    starts = new int[2 * graph.states.length + 1];
    IntList variables = new IntList();
    IntList edges = new IntList();
    double length = count(variables, edges);
    Limit.STATE.check(length / 2, null);
    otherEdges = Buckets.of(variables, edges, graph.states.length);
    terms = new int[(int) length];
    accumulate(starts);
    if (blocks != null) {
      deal(blocks.at);
    }
  }

  @Hot
  private int[] findNeighbours(int[] rows) {
    int[] firstEdge = graph.firstEdge;
    int[] edgeVariable = graph.edgeVariable;
    int[] found = new int[rows.length];
    Arrays.fill(found, -1);
    for (int factor = 1; factor < firstEdge.length; factor++) {
      int first = firstEdge[factor - 1];
      int last = firstEdge[factor] - 1;
      if (last >= first
          && rows[first] >= 0
          && !q.isInTableGroup(edgeVariable[first])
          && !q.isInTableGroup(edgeVariable[last])) {
        found[first] = edgeVariable[last];
        found[last] = edgeVariable[first];
      }
    }
    return found;
  }

  /**
   * Leaves each list's length in {@code starts}, lists the edges that have no terms, and returns
   * the total.
   */
  @Hot
  private double count(IntList variables, IntList edges) {
    int[] edgeVariable = graph.edgeVariable;
    int[] states = graph.states;
    int[] lengths = starts;
    int[] across = neighbours;
    int[] groupOf = q.groups.groupOf;
    double total = 0;
    for (int edge = 0; edge < edgeVariable.length; edge++) {
      int variable = edgeVariable[edge];
      int neighbour = across.length == 0 ? -1 : across[edge];
      if (neighbour >= 0) {
        int length = length(variable, neighbour, states[neighbour]);
        lengths[2 * variable + half(groupOf[variable], groupOf[neighbour])] += length;
        total += length;
      } else if (states[variable] > 0) {
        variables.add(variable);
        edges.add(edge);
      }
    }
    return total;
  }

  @Hot
  private static void accumulate(int[] lengths) {
    for (int list = 1; list < lengths.length; list++) {
      lengths[list] += lengths[list - 1];
    }
  }

  /** Works backwards, which turns each list's end into its start. */
  @Hot
  private void deal(int[] rows) {
    int[] edgeVariable = graph.edgeVariable;
    int[] states = graph.states;
    int[] places = q.at;
    int[] across = neighbours;
    int[] groupOf = q.groups.groupOf;
    int[] ends = starts;
    int[] into = terms;
    for (int edge = edgeVariable.length - 1; edge >= 0; edge--) {
      int variable = edgeVariable[edge];
      int neighbour = across[edge];
      if (neighbour >= 0) {
        int list = 2 * variable + half(groupOf[variable], groupOf[neighbour]);
        int length = length(variable, neighbour, states[neighbour]);
        int start = ends[list] - length;
        int stride = PairBlocks.BLOCK * PairBlocks.pairs(states[variable]);
        ends[list] = start;
        for (int state = 0; state < length; state += 2) {
          into[start + state] = neighbour == variable ? q.certain : places[neighbour] + state;
          into[start + state + 1] = rows[edge] + (state >> 1) * stride;
        }
      }
    }
  }

  /** Which of a variable's two lists takes the terms with a neighbour. */
  private static int half(int group, int neighbourGroup) {
    return neighbourGroup > group ? 1 : 0;
  }

  /** How much of {@code terms} one edge takes. */
  private static int length(int variable, int neighbour, int neighbourStates) {
    return neighbour == variable ? 2 : 2 * PairBlocks.pairs(neighbourStates);
  }

  /** Whether every edge of a discrete variable has terms here. */
  boolean coversAll() {
    return otherEdges.items().length == 0;
  }

  /** Writes the sum of all of a variable's terms. */
  void sum(int variable, int states) {
    sum(starts[2 * variable], starts[2 * variable + 1], starts[2 * variable + 2], states);
  }

  @Hot
  private void sum(int from, int middle, int to, int states) {
    double[] source = q.source;
    double[] entries = this.entries;
    int[] list = terms;
    double[] all = logs;
    double[] some = earlier;
    for (int state = 0; state < states; state += 2) {
      double first = 0;
      double second = 0;
      double firstEarlier = 0;
      double secondEarlier = 0;
      for (int term = from; term < to; term += 2) {
        int at = list[term];
        int block = list[term + 1] + 2 * state;
        double upper = source[at];
        double lower = source[at + 1];
        if (upper > 0) {
          first += upper * entries[block];
          second += upper * entries[block + 1];
        }
        if (lower > 0) {
          first += lower * entries[block + 2];
          second += lower * entries[block + 3];
        }
        if (term < middle) {
          firstEarlier = first;
          secondEarlier = second;
        }
      }
      all[state] = first;
      all[state + 1] = second;
      some[state] = firstEarlier;
      some[state + 1] = secondEarlier;
    }
  }

  /** The sum along each of a variable's edges, or null for one that has no terms. */
  double[][] byEdge(int variable) {
    double[][] sums = new double[graph.degree(variable)][];
    int[] next = {starts[2 * variable], starts[2 * variable + 1]};
    for (int i = 0; i < sums.length; i++) {
      int neighbour = neighbours[graph.edgesOf.get(variable, i)];
      if (neighbour >= 0) {
        int half = half(q.groups.groupOf[variable], q.groups.groupOf[neighbour]);
        int from = next[half];
        next[half] += length(variable, neighbour, graph.states[neighbour]);
        sum(from, from, next[half], graph.states[variable]);
        sums[i] = Arrays.copyOf(logs, graph.states[variable]);
      }
    }
    return sums;
  }

  /** Σ E[log f] over these tables, each counted at its later group. */
  double total() {
    double total = 0;
    int[] states = graph.states;
    for (int variable = 0; variable < states.length; variable++) {
      int from = starts[2 * variable];
      int to = starts[2 * variable + 1];
      if (to > from) {
        sum(from, from, to, states[variable]);
        total += Categorical.expectation(q.source, q.at[variable], logs, 0, states[variable]);
      }
    }
    return total;
  }
}
