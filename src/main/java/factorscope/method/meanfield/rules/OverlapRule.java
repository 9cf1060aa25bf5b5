package factorscope.method.meanfield.rules;

import factorscope.family.Categorical;
import factorscope.math.collections.DoubleList;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.CliqueGroup;
import factorscope.method.meanfield.report.OverlapUpdate;
import factorscope.method.meanfield.report.UpdateReport.Kind;
import factorscope.run.Probe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Updates one table ψ of a q that is a product of overlapping ones (Wiegerinck 2000). Changing ψ
 * changes the marginal of its variables x and nothing about the rest given x, so the ELBO is
 * highest at
 *
 * <pre>log ψ(x) = E[Σ_f log f − Σ_others log ψ | x] + constant</pre>
 */
final class OverlapRule extends TableGroupRule {
  private final CliqueGroup tables;
  private final int table;

  /** The factors' parts that lie in the group. */
  private final int[] parts;

  /** Each part's expected logarithms over the other groups, and where they begin. */
  private final double[] terms;

  private final int[] termAt;
  private final double[] logs;
  private final boolean[] possible;
  private final double[] zeros;

  OverlapRule(
      Approximation q,
      ExpectedTables expected,
      double[] largestMove,
      int group,
      CliqueGroup tables,
      int[] parts,
      int table) {
    super(
        q,
        Kind.OVERLAP,
        expected,
        largestMove,
        group,
        tables.tableAt[table],
        tables.tableAt[table + 1]);
    this.tables = tables;
    this.parts = parts;
    this.table = table;
    termAt = new int[parts.length + 1];
    for (int i = 0; i < parts.length; i++) {
      termAt[i + 1] = termAt[i] + expected.size(parts[i]);
    }
    terms = new double[termAt[parts.length]];
    logs = new double[to - from];
    possible = new boolean[logs.length];
    zeros = tables.zeros(table);
  }

  @Override
  int[] members(int group) {
    return tables.scopes.get(table);
  }

  @Override
  double[] propose(int group, double damping, Probe probe) {
    Arrays.fill(terms, 0);
    for (int i = 0; i < parts.length; i++) {
      expected.add(parts[i], terms, termAt[i]);
    }
    double[] proposal = kernel.proposal;
    System.arraycopy(q.values, at, proposal, 0, proposal.length);
    List<OverlapUpdate.Row> rows =
        probe == null || logs.length > Probe.MOST_ENTRIES ? null : new ArrayList<>();
    double top = Double.NEGATIVE_INFINITY;
    for (int entry = 0; entry < logs.length; entry++) {
      Arrays.fill(proposal, from, to, Double.NEGATIVE_INFINITY);
      proposal[from + entry] = 0;
      possible[entry] = kernel.solve();
      logs[entry] =
          possible[entry] ? conditionalExpectation(entry, rows) : Double.NEGATIVE_INFINITY;
      top = Math.max(top, logs[entry]);
    }
    if (top == Double.NEGATIVE_INFINITY) {
      return null;
    }
    for (int entry = 0; entry < logs.length; entry++) {
      // An entry that the other tables forbid is left open, so that they can allow it again.
      proposal[from + entry] = possible[entry] ? logs[entry] - top : zeros[entry];
    }
    if (probe != null) {
      probe.add(report(rows == null ? List.of() : rows));
    }
    return finish(damping, members(group), probe);
  }

  /** With the group solved for one entry of the table. */
  private double conditionalExpectation(int entry, List<OverlapUpdate.Row> rows) {
    double[] solved = kernel.proposal;
    DoubleList reported = rows == null ? null : new DoubleList();
    double sum = 0;
    for (int i = 0; i < parts.length; i++) {
      double term =
          Categorical.expectation(
              solved, expected.partAt(parts[i]) - at, terms, termAt[i], termAt[i + 1] - termAt[i]);
      sum += term;
      if (reported != null) {
        reported.add(term);
      }
    }
    for (int other = 0; other < tables.scopes.size(); other++) {
      double term = other == table ? 0 : tables.expectedLog(other, solved, 0);
      sum -= term;
      if (reported != null && other != table) {
        reported.add(term);
      }
    }
    if (reported != null) {
      rows.add(new OverlapUpdate.Row(entry, sum, solved[solved.length - 1], reported.toArray()));
    }
    return sum;
  }

  private OverlapUpdate report(List<OverlapUpdate.Row> rows) {
    int[] factors = new int[parts.length];
    Arrays.setAll(factors, i -> expected.factorOf(parts[i]));
    List<int[]> others = new ArrayList<>(tables.scopes);
    others.remove(table);
    return new OverlapUpdate(factors, others, rows);
  }
}
