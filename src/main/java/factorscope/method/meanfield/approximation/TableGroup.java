package factorscope.method.meanfield.approximation;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.math.collections.Assignments;
import factorscope.run.GroupTable;
import java.util.Arrays;

/**
 * A group of several discrete variables, whose q is a product of tables. Its parameters are the
 * marginals that anything reads, then the tables' logarithms, then the logarithm of their product's
 * sum.
 */
public abstract sealed class TableGroup permits CliqueGroup, ForestGroup {
  public final int[] members;

  /** Room in which the rules work out new parameters. */
  public double[] proposal;

  /** Where the logarithms begin. */
  public int firstLog;

  /** About how many table entries a sweep visits. */
  double sweepCost;

  final FactorGraph graph;

  TableGroup(FactorGraph graph, int[] members) {
    this.graph = graph;
    this.members = members;
  }

  /** Whether it is made of typed groups that overlap. */
  public abstract boolean overlaps();

  /** Where a set's marginal is among the parameters, or -1 if it is not kept. */
  public abstract int marginalAt(int... scope);

  int marginalOf(int member) {
    return marginalAt(member);
  }

  /** Where the logarithms are of the table whose marginal is at a place. */
  public abstract int logsOf(int marginal);

  /** Writes the marginals, and returns the logarithm of the sum of the tables' product. */
  abstract double solve(double[] parameters);

  /**
   * Writes the marginals of the tables that are in {@link #proposal}. False if their product is 0.
   */
  public final boolean solve() {
    double logZ = solve(proposal);
    if (logZ == Double.NEGATIVE_INFINITY) {
      return false;
    }
    proposal[proposal.length - 1] = logZ;
    return true;
  }

  /** For parameters at an offset. */
  public abstract double entropy(double[] values, int at);

  /**
   * The most that a probability of the proposal differs from that of the parameters at an offset.
   */
  public double distance(double[] values, int at) {
    return Categorical.distance(proposal, 0, values, at, firstLog);
  }

  /**
   * Makes q the product of the members' own marginals, as they stand in the parameters at an
   * offset.
   */
  void adoptMarginals(double[] values, int at) {
    Arrays.fill(proposal, 0);
    for (int member : members) {
      int marginal = marginalOf(member);
      for (int state = 0, logs = logsOf(marginal); state < graph.states[member]; state++) {
        proposal[logs + state] = Math.log(values[at + marginal + state]);
      }
    }
    adoptIfPossible(values, at);
  }

  final boolean adoptIfPossible(double[] values, int at) {
    boolean isPossible = solve();
    if (isPossible) {
      System.arraycopy(proposal, 0, values, at, proposal.length);
    }
    return isPossible;
  }

  /** Of four joint states whose marginal is at a place. */
  double coupling(int marginal, double[] values, int at) {
    return Double.NaN;
  }

  /** What one typed group looks like, for parameters at an offset. */
  public final GroupTable describe(int[] scope, double[] values, int at) {
    int from = marginalAt(scope);
    int count = from < 0 ? 0 : (int) Assignments.count(graph.sizesOf(scope));
    return new GroupTable(
        scope,
        from < 0 ? null : Arrays.copyOfRange(values, at + from, at + from + count),
        scope.length == 2 && count == 4 ? coupling(from, values, at) : Double.NaN);
  }
}
