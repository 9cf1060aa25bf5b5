package factorscope.method.meanfield.rules;

import factorscope.math.sampling.Seeded;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.TableGroup;
import factorscope.method.meanfield.report.TableUpdate;
import factorscope.method.meanfield.report.UpdateReport.Kind;
import factorscope.run.Probe;

/** What the rules for a {@link TableGroup} share. Each rewrites a run of the group's tables. */
abstract class TableGroupRule extends GroupRule {
  final ExpectedTables expected;
  final TableGroup kernel;

  /** Where the group's parameters begin. */
  final int at;

  // The run of logarithms that this rule rewrites.
  final int from;
  final int to;

  /** The most that any discrete group's joint probabilities have moved in this sweep. */
  private final double[] largestMove;

  TableGroupRule(
      Approximation q,
      Kind kind,
      ExpectedTables expected,
      double[] largestMove,
      int group,
      int from,
      int to) {
    super(q, kind);
    this.largestMove = largestMove;
    this.expected = expected;

    kernel = q.tableGroups[group];
    at = q.groupAt[group];
    this.from = from;
    this.to = to;
  }

  /**
   * Damps and solves the proposed tables. The probe is told the undamped marginal of some members.
   */
  double[] finish(double damping, int[] shown, Probe probe) {
    double[] proposal = kernel.proposal;
    double[] undamped =
        probe != null && kernel.marginalAt(shown) >= 0 && kernel.solve()
            ? kernel.describe(shown, proposal, 0).probabilities()
            : null;
    double kept = damping == 0 || reopens() ? 0 : damping;
    for (int i = from; kept > 0 && i < to; i++) {
      proposal[i] = kept * q.values[at + i] + (1 - kept) * proposal[i];
    }
    if (!kernel.solve()) {
      return null;
    }
    if (undamped != null) {
      probe.add(
          new TableUpdate(
              kernel.describe(shown, q.values, at).probabilities(),
              undamped,
              kernel.describe(shown, proposal, 0).probabilities()));
    }
    return proposal;
  }

  /** Its logarithms may well be infinite. */
  @Override
  boolean admit(int group, double[] proposal) {
    largestMove[0] = Math.max(largestMove[0], distance(group, proposal));
    return true;
  }

  /**
   * An entry that is zero could never gain any mass by mixing logarithms, so such a step is not
   * damped.
   */
  private boolean reopens() {
    for (int i = from; i < to; i++) {
      if (q.values[at + i] == Double.NEGATIVE_INFINITY
          && kernel.proposal[i] > Double.NEGATIVE_INFINITY) {
        return true;
      }
    }
    return false;
  }

  @Override
  double distance(int group, double[] proposal) {
    return kernel.distance(q.values, at);
  }

  @Override
  void nudge(int group, double size, Seeded random) {
    System.arraycopy(q.values, at, kernel.proposal, 0, kernel.proposal.length);
    for (int i = from; i < to; i++) {
      kernel.proposal[i] += 2 * size * random.signed();
    }
    kernel.solve();
    System.arraycopy(kernel.proposal, 0, q.values, at, kernel.proposal.length);
  }
}
