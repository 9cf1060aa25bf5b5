package factorscope.kernel.joint;

import factorscope.graph.FactorGraph;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import factorscope.model.Potential;
import factorscope.model.Table;
import java.util.Set;
import java.util.TreeSet;

/**
 * The logarithms of the factors at a point, as tempering has them: the prior times
 * exp(share·likelihood − strictness·breach), where a breach is a zero in a table or the distance
 * outside an interval.
 */
final class TemperedDensity {
  /** A logarithm below this stands for that of 0. */
  private static final double LEAST_LOG = -1e290;

  final FullConditionals conditionals;
  double strictness = Double.POSITIVE_INFINITY;

  /** Of the point that was last tallied. */
  double likelihood;

  double breach;

  /** The variable whose prior each table is, or -1. */
  final int[] childOf;

  private final LogJoint joint;
  private final FactorGraph graph;

  TemperedDensity(LogJoint joint) {
    this.joint = joint;
    graph = joint.graph;
    conditionals = new FullConditionals(joint);
    childOf = new int[graph.factors.count()];
    for (int factor = 0; factor < childOf.length; factor++) {
      childOf[factor] = graph.child(factor);
    }
  }

  /** Whether it is the posterior itself. */
  boolean isPlain() {
    return conditionals.isWhole() && strictness == Double.POSITIVE_INFINITY;
  }

  double tempered(double log, int child) {
    double share = conditionals.shareOf(child);
    if (log > LEAST_LOG) {
      return share * log;
    }
    return child < 0 && conditionals.onlyPriorOf < 0
        ? -strictness
        : share > 0 ? Double.NEGATIVE_INFINITY : 0;
  }

  /** Of one branch or entry of a factor. The residuals are found afresh unless they are current. */
  double logOf(int factor, int entry, boolean isCurrent) {
    Table table = graph.tables[factor];
    if (table != null) {
      return tempered(table.logs[entry], childOf[factor]);
    }
    double log = 0;
    Point point = conditionals.point;
    for (int number = joint.branchStarts[factor][entry];
        number < joint.branchStarts[factor][entry + 1];
        number++) {
      LogTerm term = joint.terms[number];
      if (conditionals.onlyPriorOf >= 0 && term.child != conditionals.onlyPriorOf) {
        continue;
      }
      double residual =
          isCurrent || term.residual == null
              ? conditionals.residuals[number]
              : term.residual.evaluate(point.values);
      if (term.constraint == null) {
        log += tempered(term.log(point, residual), term.child);
      } else if (!((Potential.Interval) term.constraint).contains(residual)) {
        log -=
            term.child >= 0
                ? Double.POSITIVE_INFINITY
                : strictness * Math.max(Double.MIN_NORMAL, term.excess(residual));
      }
    }
    return log;
  }

  /** Of some factors at the point, whose real variables may have moved. */
  double logOf(int[] factors) {
    double log = 0;
    for (int factor : factors) {
      log += logOf(factor, graph.entry(factor, conditionals.point.values), false);
    }
    return log;
  }

  /** Sets {@link #likelihood} and {@link #breach}. */
  @Hot
  void tally(boolean withPriors) {
    likelihood = 0;
    breach = 0;
    Point point = conditionals.point;
    for (int factor = 0; factor < childOf.length; factor++) {
      Table table = graph.tables[factor];
      if (table != null && table.sizes.length > 0 && (withPriors || childOf[factor] < 0)) {
        count(table.logs[graph.entry(factor, point.values)]);
      }
    }
    for (LogTerm term : joint.terms) {
      if ((withPriors || term.child < 0) && term.isChosen(point.values)) {
        double residual = conditionals.residuals[term.number];
        count(term.log(point, residual));
        breach += term.constraint == null ? 0 : term.excess(residual);
      }
    }
  }

  private void count(double log) {
    if (log > LEAST_LOG) {
      likelihood += log;
    } else {
      breach++;
    }
  }

  /** Those that hold some of these variables, each once and in order. */
  int[] factorsOf(int[] variables) {
    Set<Integer> found = new TreeSet<>();
    for (int variable : variables) {
      for (int edge : graph.edgesOf.slice(variable)) {
        found.add(graph.edgeFactor[edge]);
      }
    }
    IntList factors = new IntList();
    found.forEach(factors::add);
    return factors.toArray();
  }
}
