package factorscope.method.meanfield.restate;

import factorscope.distribution.Distributions;
import factorscope.graph.FactorGraph;
import factorscope.graph.Rewriting;
import factorscope.math.collections.IntList;
import factorscope.model.Potential;
import factorscope.model.Support;
import factorscope.model.Template;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/**
 * A graph in which a variance or a standard deviation stands for its precision, where that is
 * conjugate. It is so for a variance with an inverse Gamma prior, and for a point with no prior,
 * whose likelihood peaks at the same place however it is written.
 *
 * @param powers of the variables that the graph holds as their power −1 or −2
 */
record Spreads(FactorGraph graph, Map<Integer, Integer> powers) {
  /** Where a precision is tried, to see that it is a multiple of a power. */
  private static final double[] PROBES = {1e-40, 1e-7, 0.3, 7, 1e9, 1e40};

  /** The conjugate form that a general factor has in some power of one variable. */
  private record Rewritten(Potential conjugate, int variable, int power) {}

  static Spreads asPrecisions(FactorGraph graph, IntPredicate isPoint) {
    Map<Integer, Integer> powers = new HashMap<>();
    if (!graph.hasGeneralFactor()) {
      return new Spreads(graph, powers);
    }
    // A variable that is used in two ways stays as it is.
    int[] wanted = new int[graph.states.length];
    BiConsumer<Integer, Integer> use =
        (variable, power) ->
            wanted[variable] = wanted[variable] == 0 || wanted[variable] == power ? power : 1;
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      if (graph.factors.repeatsContinuous(factor)) {
        continue;
      }
      for (Potential branch : Potential.branchesOf(graph.factors.potential(factor))) {
        Rewritten found = rewritten(branch, graph, isPoint);
        branch.forEachContinuous(
            variable ->
                use.accept(
                    variable, found != null && found.variable == variable ? found.power : 1));
      }
    }
    for (int variable : graph.expressions()) {
      graph
          .valueOf(variable)
          .forEachVariable(
              used ->
                  use.accept(
                      used,
                      isPoint.test(used) && graph.scalesGamma(variable) && wanted[used] != 0
                          ? wanted[used]
                          : 1));
    }
    for (int variable = 0; variable < wanted.length; variable++) {
      if (wanted[variable] < 0
          && (isPoint.test(variable) || graph.model.definitions()[variable] >= 0)) {
        powers.put(variable, wanted[variable]);
      }
    }
    UnaryOperator<Potential> rewrite =
        branch -> {
          Rewritten found = rewritten(branch, graph, isPoint);
          return found != null && powers.getOrDefault(found.variable, 1) == found.power
              ? found.conjugate
              : branch;
        };
    return new Spreads(
        Rewriting.ofShapes(
            graph, Template::isGeneral, shape -> Rewriting.ofBranches(shape, rewrite)),
        powers);
  }

  /** Null for any other potential. */
  private static Rewritten rewritten(Potential potential, FactorGraph graph, IntPredicate isPoint) {
    if (potential.form() == Potential.Form.GENERAL
        && isVectorNormal((Potential.General) potential)) {
      return ofDiagonal((Potential.General) potential, graph);
    }
    if (!(potential instanceof Potential.General general
        && general.arguments().size() == 3
        && general.arguments().get(0) instanceof Polynomial value
        && general.arguments().get(1) instanceof Polynomial first)) {
      return null;
    }
    Term last = general.arguments().get(2);
    if (general.density().equals(Distributions.INVERSE_GAMMA)
        && !value.isConstant()
        && !isPoint.test(value.soleVariable())
        && first.isConstant()
        && last instanceof Polynomial scale) {
      return new Rewritten(
          new Potential.GammaDensity(value, first.constant(), scale), value.soleVariable(), -1);
    }
    return general.density().equals(Distributions.usualOn(Support.REAL))
        ? ofNormal(value.plus(-1, first), last, 1, graph)
        : null;
  }

  private static boolean isVectorNormal(Potential.General general) {
    return general.density().signature().name().equals("MvNormal");
  }

  /** A diagonal matrix in one unknown makes as many independent Normals. */
  private static Rewritten ofDiagonal(Potential.General general, FactorGraph graph) {
    List<Term> arguments = general.arguments();
    int size = (int) Math.sqrt(arguments.size());
    List<Potential.Normal> rows = new ArrayList<>();
    Rewritten first = null;
    for (int at = 0; at < size * size; at++) {
      Term entry = arguments.get(2 * size + at);
      if (at % (size + 1) > 0) {
        if (!entry.equals(Polynomial.of(0))) {
          return null;
        }
        continue;
      }
      Rewritten row =
          arguments.get(at / size) instanceof Polynomial value
                  && arguments.get(size + at / size) instanceof Polynomial mean
              ? ofNormal(
                  value.plus(-1, mean), entry, general.density().allowsSingular() ? -1 : 1, graph)
              : null;
      first = at == 0 ? row : first;
      if (row == null || row.variable != first.variable || row.power != first.power) {
        return null;
      }
      rows.add((Potential.Normal) row.conjugate);
    }
    return new Rewritten(
        new Potential.JointNormal(general.members(), rows), first.variable, first.power);
  }

  /** The precision is the spread to the power of the sign. */
  private static Rewritten ofNormal(Polynomial residual, Term spread, int sign, FactorGraph graph) {
    IntList held = new IntList();
    spread.forEachVariable(held::addIfAbsent);
    if (held.size() != 1 || !graph.variables.domain(held.get(0)).isPositive()) {
      return null;
    }
    double scale = Math.pow(spread.evaluate(variable -> 1), sign);
    int power =
        (int)
            Math.rint(
                sign
                    * Math.log(spread.evaluate(variable -> 2) / spread.evaluate(variable -> 1))
                    / Math.log(2));
    boolean fits =
        power == 1
            || ((power == -1 || power == -2)
                && residual
                    .substitute(variable -> variable == held.get(0) ? Polynomial.of(0) : null)
                    .equals(residual));
    for (int i = 0; fits && i < PROBES.length; i++) {
      double probe = PROBES[i];
      fits =
          Math.abs(
                  Math.pow(spread.evaluate(variable -> probe), sign)
                          / (scale * Math.pow(probe, power))
                      - 1)
              < 1e-12;
    }
    return fits
        ? new Rewritten(
            new Potential.Normal(residual, Polynomial.variable(held.get(0)).times(scale)),
            held.get(0),
            power)
        : null;
  }
}
