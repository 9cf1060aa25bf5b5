package factorscope.infer.meanfield;

import factorscope.family.Gaussian;
import factorscope.graph.FactorGraph;
import factorscope.graph.Squares;
import factorscope.infer.GaussianElimination;
import factorscope.infer.Probe;
import factorscope.math.Buckets;
import factorscope.math.IntList;
import factorscope.math.Seeded;
import factorscope.math.Special;
import factorscope.model.Monomial;
import factorscope.model.Polynomial;
import factorscope.model.Potential;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Updates a Gaussian group of any size. A residual is linear in the group, with coefficients that
 * may hold other unknowns. Its expected square is the square of its expectation, which is a row,
 * plus a quadratic form in those coefficients' covariances. Elimination then solves the group
 * exactly.
 */
final class GaussianRule implements GroupRule {
  private final FactorGraph graph;
  private final Approximation q;
  private final List<Squares> squares;
  private final ExpectedTables expected;
  private final List<Polynomial.Term> terms = new ArrayList<>();
  private final IntList termFactors = new IntList();

  /** Each group's squares, in the order of their first position in it, and its quadratic terms. */
  private final Buckets squaresOf;

  private final Buckets termsOf;
  private double constant;

  GaussianRule(FactorGraph graph, Approximation q, List<Squares> squares, ExpectedTables expected) {
    this.expected = expected;
    this.graph = graph;
    this.q = q;
    this.squares = squares;
    squaresOf = sortSquares();
    IntList groups = new IntList();
    IntList places = new IntList();
    for (int factor = 0; factor < graph.factors.count() && !graph.hasOnlyTables; factor++) {
      if (!(graph.factors.potential(factor) instanceof Potential.Quadratic quadratic)) {
        continue;
      }
      constant += quadratic.exponent().constant();
      for (Polynomial.Term term = quadratic.exponent().terms(); term != null; term = term.next()) {
        for (Monomial part = term.monomial(); part != null; part = part.rest()) {
          int group = q.groups.groupOf[part.variable()];
          if (q.memberIn(part.rest(), group) < 0) {
            groups.add(group);
            places.add(terms.size());
          }
        }
        terms.add(term);
        termFactors.add(factor);
      }
    }
    termsOf = Buckets.of(groups, places, q.groups.count());
  }

  private Buckets sortSquares() {
    IntList leads = new IntList();
    IntList groups = new IntList();
    IntList indices = new IntList();
    int[] latest = new int[q.groups.count()];
    Arrays.fill(latest, -1);
    for (int index = 0; index < squares.size(); index++) {
      int firstPair = leads.size();
      for (Monomial term : squares.get(index).terms) {
        for (Monomial part = term; part != null; part = part.rest()) {
          int group = q.groups.groupOf[part.variable()];
          if (latest[group] < firstPair) {
            latest[group] = leads.size();
            leads.add(Integer.MAX_VALUE);
            groups.add(group);
            indices.add(index);
          }
          leads.set(
              latest[group], Math.min(leads.get(latest[group]), q.positionOf[part.variable()]));
        }
      }
    }
    IntList sortedGroups = new IntList();
    IntList sortedIndices = new IntList();
    for (int pair : Buckets.of(leads.toArray(), graph.states.length).items()) {
      sortedGroups.add(groups.get(pair));
      sortedIndices.add(indices.get(pair));
    }
    return Buckets.of(sortedGroups, sortedIndices, q.groups.count());
  }

  @Override
  public double[] propose(int group, double damping, Probe probe) {
    GaussianElimination kernel = q.kernels[group];
    GaussianReport report =
        probe == null ? null : new GaussianReport(probe, group, kernel, damping);
    kernel.clear(report);
    for (int i = 0; i < squaresOf.size(group); i++) {
      addSquares(squares.get(squaresOf.get(group, i)), group, 1 - damping, report);
    }
    for (int i = 0; i < termsOf.size(group); i++) {
      addTerm(termsOf.get(group, i), group, 1 - damping, report);
    }
    if (damping > 0) {
      if (report != null) {
        report.beginOld();
      }
      kernel.addPower(q.values, q.groupAt[group], damping);
    }
    if (kernel.solve() >= 0) {
      return null;
    }
    if (report != null) {
      report.finish();
    }
    return kernel.solution;
  }

  private void addSquares(Squares block, int group, double share, GaussianReport report) {
    GaussianElimination kernel = q.kernels[group];
    double applies = expected.share(block.firstFactor, block.branch);
    double precision = applies * block.scale * q.multiplier(block.multiplier);
    if (report != null) {
      boolean isVector =
          Potential.branchesOf(graph.factors.potential(block.firstFactor)).get(0)
              instanceof Potential.JointNormal;
      report.begin(block.firstFactor, block.count, isVector || precision == 0 ? 1 : precision);
      report.branch(
          isVector ? -1 : block.branch, applies, block.scale * q.multiplier(block.multiplier));
      if (isVector) {
        report.means(graph, q, block.firstFactor);
      }
    }
    Monomial[] columns = block.terms;
    double[] rows = block.rows;
    int[] groupOf = q.groups.groupOf;
    for (int row = 0; row < rows.length; row += columns.length) {
      double rest = 0;
      for (int t = 0; t < columns.length; t++) {
        int member = -1;
        double others = 1;
        for (Monomial part = columns[t]; part != null; part = part.rest()) {
          if (groupOf[part.variable()] == group) {
            member = part.variable();
          } else {
            others *= q.mean(part.variable());
          }
        }
        if (member < 0) {
          rest += rows[row + t] * others;
        } else {
          kernel.put(q.positionOf[member], rows[row + t] * others);
        }
      }
      kernel.addRow(rest, share * precision);
    }
    for (int t = 0; !block.isLinear && t < columns.length; t++) {
      // Only a column that holds a variable of another group has an uncertain coefficient.
      int a = columns[t] == null || columns[t].rest() == null ? -1 : q.memberIn(columns[t], group);
      for (int u = 0; a >= 0 && u < columns.length - 1; u++) {
        int b = q.memberIn(columns[u], group);
        if (b >= 0 && columns[u].rest() == null) {
          continue;
        }
        double covariance = q.covariance(columns[t], columns[u], group);
        if (covariance != 0) {
          // The loops meet a pair of members twice, and a member with the rest once.
          double coefficient =
              (b < 0 ? -1 : -0.5) * share * precision * covariance * block.innerProduct(t, u);
          kernel.addTerm(q.positionOf[a], b < 0 ? -1 : q.positionOf[b], coefficient);
        }
      }
    }
  }

  private void addTerm(int index, int group, double share, GaussianReport report) {
    Monomial monomial = terms.get(index).monomial();
    int a = q.memberIn(monomial, group);
    int b = a == monomial.variable() ? q.memberIn(monomial.rest(), group) : -1;
    if (report != null) {
      report.begin(termFactors.get(index), 0, 1);
      report.branch(-1, 1, 1);
      report.means(graph, q, termFactors.get(index));
    }
    q.kernels[group].addTerm(
        q.positionOf[a],
        b < 0 ? -1 : q.positionOf[b],
        share * terms.get(index).coefficient() * q.mean(monomial, group));
  }

  @Override
  public double distance(int group, double[] proposal) {
    GaussianElimination kernel = q.kernels[group];
    int at = q.groupAt[group];
    double most = 0;
    for (int k = 0; k < kernel.tree.size(); k++) {
      most =
          Math.max(
              most,
              Gaussian.distance(
                  proposal[kernel.means + k],
                  proposal[kernel.variances + k],
                  q.values[at + kernel.means + k],
                  q.values[at + kernel.variances + k]));
    }
    return most;
  }

  /**
   * The expected logarithm of the Gaussian factors outside mixtures, plus the Gaussian groups'
   * entropy.
   */
  double objective() {
    double sum = constant;
    for (Squares block : squares) {
      sum += block.branch < 0 ? Residuals.expectedLog(block, q) : 0;
    }
    for (Polynomial.Term term : terms) {
      Monomial monomial = term.monomial();
      double covariance =
          monomial.rest() == null
              ? 0
              : q.covariance(monomial.variable(), monomial.rest().variable());
      sum += term.coefficient() * (q.mean(monomial, -1) + covariance);
    }
    for (int group = 0; group < q.kernels.length; group++) {
      int size = q.kernels[group] == null ? 0 : q.kernels[group].tree.size();
      for (int k = 0; k < size; k++) {
        sum += 0.5 * (1 + Special.LOG_TWO_PI - Math.log(q.source[q.groupAt[group] + k]));
      }
    }
    return sum;
  }

  @Override
  public void nudge(int group, double size, Seeded random) {
    for (int i = 0; i < q.groups.members.size(group); i++) {
      int member = q.groups.members.get(group, i);
      q.values[q.at[member]] += size * random.signed() * Math.sqrt(q.covariance(member, member));
    }
  }
}
