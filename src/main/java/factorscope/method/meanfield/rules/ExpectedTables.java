package factorscope.method.meanfield.rules;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.kernel.table.OuterProduct;
import factorscope.math.Hot;
import factorscope.math.collections.Assignments;
import factorscope.math.collections.IntList;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.IndependentParts;
import factorscope.method.meanfield.approximation.Residuals;
import factorscope.method.meanfield.report.ExpectedLog;
import factorscope.model.Table;
import factorscope.run.Probe;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * The expected logarithms of the factors on discrete variables. A factor's table is laid out by its
 * {@link IndependentParts}, which are numbered like its first edges. A mixture's entries are its
 * branches' expected logarithms. Zeros are exact: 0·log 0 is 0.
 */
final class ExpectedTables {
  /** How many factors of one update, and branches of one factor, are described in full. */
  private static final int WORKED = 6;

  /** The commonest factors, which have a quicker layout. */
  final PairTerms pairs;

  final Mixtures mixtures;
  private final FactorGraph graph;
  private final Approximation q;
  private final int[][] choosers;

  /** The tables that {@code pairs} does not cover. */
  private final IntList others = new IntList();

  /**
   * By factor. Null where each variable is a part, unless several choose a mixture's branch. A link
   * of a pool has its leader's.
   */
  private final IndependentParts[] parts;

  /** Where those have an order of their own, the factor's logarithms in their order. */
  private final double[][] reordered;

  private final double[] weights;
  private final double[] branchLogs;
  private final double[] room;

  ExpectedTables(FactorGraph graph, Approximation q, SortedFactors sorted, Residuals residuals) {
    this.graph = graph;
    this.q = q;
    choosers = sorted.choosers;
    pairs = new PairTerms(graph, q);
    parts = new IndependentParts[pairs.coversAll() ? 0 : graph.tables.length];
    reordered = new double[parts.length][];
    int mostOthers = graph.widest();
    int mostBranches = 0;
    int widest = graph.widest() + 1;
    for (int edge : pairs.otherEdges.items()) {
      int factor = graph.edgeFactor[edge];
      if (edge == graph.firstEdge[factor] && !q.follows(factor)) {
        if (graph.tables[factor] != null) {
          others.add(factor);
        }
        findParts(factor);
        int entries = (int) Assignments.count(sizes(factor));
        mostOthers = Math.max(mostOthers, entries / 2);
        mostBranches = Math.max(mostBranches, graph.tables[factor] == null ? entries : 0);
        widest = Math.max(widest, sizes(factor)[0]);
      }
    }
    for (int factor = 0; factor < parts.length; factor++) {
      if (q.follows(factor)) {
        parts[factor] = parts[q.leaderOf(factor)];
        reordered[factor] = reordered[q.leaderOf(factor)];
      }
    }
    weights = new double[mostOthers];
    branchLogs = new double[mostBranches];
    room = new double[widest];
    mixtures = new Mixtures(graph, q, sorted, residuals, parts);
  }

  private void findParts(int factor) {
    Table table = graph.tables[factor];
    int count = sizes(factor).length;
    boolean joint = table == null;
    for (int slot = 0; slot < count; slot++) {
      joint |= q.isInTableGroup(graph.edgeVariable[graph.firstEdge[factor] + slot]);
    }
    if (joint && count > 1) {
      parts[factor] = IndependentParts.of(graph.discreteScope(factor), graph.states, q);
      if (parts[factor].entries() != null) {
        reordered[factor] = new double[parts[factor].count()];
        if (table != null) {
          reorder(factor, table.logs);
        }
      }
    }
  }

  private double[] reorder(int factor, double[] logs) {
    int[] entries = parts[factor].entries();
    for (int i = 0; i < entries.length; i++) {
      reordered[factor][i] = logs[entries[i]];
    }
    return reordered[factor];
  }

  private IndependentParts parts(int factor) {
    return parts.length == 0 ? null : parts[factor];
  }

  private int[] sizes(int factor) {
    return parts(factor) != null
        ? parts[factor].sizes()
        : graph.tables[factor] != null ? graph.tables[factor].sizes : choosers[factor];
  }

  /** A mixture's are worked out afresh. */
  private double[] logs(int factor) {
    if (graph.tables[factor] != null) {
      return parts(factor) == null || reordered[factor] == null
          ? graph.tables[factor].logs
          : reordered[factor];
    }
    Arrays.fill(branchLogs, 0, mixtures.branches(factor), 0);
    mixtures.add(factor, branchLogs, 0);
    return reordered[factor] == null ? branchLogs : reorder(factor, branchLogs);
  }

  /** The part that an edge's variable is in. */
  int partOf(int edge) {
    int factor = graph.edgeFactor[edge];
    return parts(factor) == null
        ? edge
        : graph.firstEdge[factor]
            + (q.follows(factor) ? 0 : parts[factor].partOf(graph.edgeVariable[edge]));
  }

  /** Where a part's probabilities are. */
  int partAt(int part) {
    int factor = graph.edgeFactor[part];
    return parts(factor) == null
        ? q.at[graph.edgeVariable[part]]
        : parts[factor].at()[part - graph.firstEdge[factor]];
  }

  /**
   * The parts that are made of these variables, each once. Those that follow in a pool may be left
   * out.
   */
  int[] partsAmong(int[] members, boolean withFollowers) {
    IntList found = new IntList();
    for (int member : members) {
      for (int i = 0; i < graph.degree(member); i++) {
        int edge = graph.edgesOf.get(member, i);
        if ((withFollowers || !q.follows(factorOf(edge)))
            && (parts(factorOf(edge)) == null || variablesOf(partOf(edge))[0] == member)) {
          found.add(partOf(edge));
        }
      }
    }
    return found.toArray();
  }

  /** All of them, in the order of their factors. */
  int[] partsInOrder(int[] members) {
    int[] sorted = partsAmong(members, true);
    Arrays.sort(sorted);
    return sorted;
  }

  private int[] variablesOf(int part) {
    int factor = graph.edgeFactor[part];
    if (q.follows(factor)) {
      int[] ends = graph.discreteScope(factor);
      Arrays.sort(ends);
      return ends;
    }
    return parts(factor) == null
        ? new int[] {graph.edgeVariable[part]}
        : parts[factor].parts().get(part - graph.firstEdge[factor]);
  }

  int factorOf(int part) {
    return graph.edgeFactor[part];
  }

  int size(int part) {
    int factor = graph.edgeFactor[part];
    return parts(factor) == null
        ? graph.states[graph.edgeVariable[part]]
        : parts[factor].sizes()[part - graph.firstEdge[factor]];
  }

  boolean hasOneChooser(int factor) {
    return graph.tables[factor] == null && parts[factor] == null;
  }

  /** Whether an edge's variable alone picks the branch of a mixture, which is not its own prior. */
  boolean choosesComponent(int edge) {
    int factor = graph.edgeFactor[edge];
    return hasOneChooser(factor) && graph.factors.child(factor) != graph.edgeVariable[edge];
  }

  /** Adds E[log f] for each state of one part, over the factor's other parts. */
  void add(int part, double[] into, int at) {
    int factor = graph.edgeFactor[part];
    if (hasOneChooser(factor)) {
      mixtures.add(factor, into, at);
    } else {
      addOverOthers(part, logs(factor), into, at);
    }
  }

  @Hot
  private void addOverOthers(int part, double[] entries, double[] into, int at) {
    int size = size(part);
    double[] joint = weights;
    int count = multiplyOthers(part);
    int inner = stride(part);
    int jump = (size - 1) * inner;
    for (int state = 0; state < size; state++) {
      double sum = 0;
      for (int i = 0, entry = state * inner, runEnd = inner; i < count; i++, entry++) {
        if (i == runEnd) {
          entry += jump;
          runEnd += inner;
        }
        sum += joint[i] > 0 ? joint[i] * entries[entry] : 0;
      }
      into[at + state] += sum;
    }
  }

  /** The same on its own. */
  double[] of(int part) {
    double[] values = new double[size(part)];
    add(part, values, 0);
    return values;
  }

  /**
   * Fills {@code weights} with the joint probabilities of the factor's other parts, and counts
   * them.
   */
  private int multiplyOthers(int part) {
    int factor = graph.edgeFactor[part];
    int first = graph.firstEdge[factor];
    int[] sizes = sizes(factor);
    weights[0] = 1;
    int count = 1;
    for (int slot = 0; slot < sizes.length; slot++) {
      if (first + slot != part) {
        count =
            OuterProduct.extend(weights, count, q.source, partAt(first + slot), sizes[slot], false);
      }
    }
    return count;
  }

  /** The distance between entries that differ by one state of this part. */
  private int stride(int part) {
    int factor = graph.edgeFactor[part];
    int[] sizes = sizes(factor);
    int stride = 1;
    for (int slot = part - graph.firstEdge[factor] + 1; slot < sizes.length; slot++) {
      stride *= sizes[slot];
    }
    return stride;
  }

  /**
   * Reports a part's expected logarithms. The rank is its place among the factors of the update.
   */
  ExpectedLog describe(int part, double[] values, int rank) {
    int factor = graph.edgeFactor[part];
    ExpectedLog report =
        new ExpectedLog(
            factor,
            variablesOf(part),
            values,
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    if (rank < WORKED) {
      double[] logs = logs(factor);
      for (int branch = 0;
          graph.tables[factor] == null && branch < Math.min(WORKED, mixtures.branches(factor));
          branch++) {
        mixtures.describe(factor, branch, branchLogs[branch], report);
      }
      int count = multiplyOthers(part);
      if (count <= Probe.MOST_ENTRIES) {
        listColumns(part, logs, count, report);
      }
    }
    return report;
  }

  private void listColumns(int part, double[] logs, int count, ExpectedLog report) {
    int factor = graph.edgeFactor[part];
    int first = graph.firstEdge[factor];
    int[] sizes = sizes(factor);
    IntList slots = new IntList();
    for (int slot = 0; slot < sizes.length; slot++) {
      if (first + slot != part) {
        slots.add(slot);
        report.others().add(variablesOf(first + slot));
      }
    }
    int inner = stride(part);
    for (int i = 0; i < count; i++) {
      if (weights[i] > 0) {
        int entry = i / inner * inner * size(part) + i % inner;
        double[] probabilities = new double[slots.size()];
        Arrays.setAll(
            probabilities,
            k ->
                q.source[
                    partAt(first + slots.get(k))
                        + Assignments.stateAt(entry, sizes, slots.get(k))]);
        double[] column = new double[size(part)];
        Arrays.setAll(column, state -> logs[entry + state * inner]);
        report
            .columns()
            .add(
                new ExpectedLog.Column(
                    parts(factor) == null ? entry : parts[factor].entry(entry),
                    probabilities,
                    column));
      }
    }
  }

  /** Σ E[log f] over the tables. */
  @Hot
  double total() {
    double[] logs = room;
    double sum = pairs.total();
    for (int i = 0; i < others.size(); i++) {
      int part = graph.firstEdge[others.get(i)];
      int size = size(part);
      for (int state = 0; state < size; state++) {
        logs[state] = 0;
      }
      add(part, logs, 0);
      sum += Categorical.expectation(q.source, partAt(part), logs, 0, size);
    }
    return sum;
  }
}
