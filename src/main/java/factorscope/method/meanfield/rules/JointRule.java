package factorscope.method.meanfield.rules;

import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.report.UpdateReport.Kind;
import factorscope.run.Probe;
import java.util.Arrays;

/**
 * Updates a discrete group x that overlaps no other, which is structured mean field (Saul and
 * Jordan 1996):
 *
 * <pre>q(x) ∝ Π_f exp E[log f]</pre>
 *
 * <p>Each term is a table over the members that its factor holds, and elimination solves their
 * product exactly.
 */
final class JointRule extends TableGroupRule {
  /** Of the parts whose terms are not already in a table that they share. */
  private final GroupTerms terms;

  /** All of the factors' parts that lie in the group. Found when a step is first watched. */
  private int[] parts;

  JointRule(Approximation q, ExpectedTables expected, double[] largestMove, int group) {
    super(
        q,
        Kind.JOINT,
        expected,
        largestMove,
        group,
        q.tableGroups[group].firstLog,
        q.groupSize[group] - 1);
    terms = new GroupTerms(expected);
    for (int part : expected.partsAmong(kernel.members, false)) {
      terms.include(part, kernel.logsOf(expected.partAt(part) - at));
    }
  }

  @Override
  double[] propose(int group, double damping, Probe probe) {
    Arrays.fill(kernel.proposal, from, to, 0);
    terms.addTo(kernel.proposal);
    parts = probe != null && parts == null ? expected.partsInOrder(kernel.members) : parts;
    for (int i = 0; probe != null && i < parts.length; i++) {
      probe.add(expected.describe(parts[i], expected.of(parts[i]), i));
    }
    return finish(damping, kernel.members, probe);
  }
}
